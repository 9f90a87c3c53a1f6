package dev.twofold.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteStoreTest {
  @TempDir Path folder;

  private String file() {
    return "jdbc:sqlite:" + folder.resolve("store.db");
  }

  @Nested
  class Batches extends StoreContract {
    @Override
    Twofold.Builder onStore() {
      return Twofold.builder().database(file());
    }
  }

  @Nested
  class Generations extends GenerationContract {
    @Override
    Twofold.Builder onStore() {
      return Twofold.builder().database(file());
    }
  }

  @Nested
  class BadDays extends BadDayContract {
    @Override
    String url() {
      return file();
    }

    /** SQLite's limit on pages gives the error of a full disk, and rolls back in the same way. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void waitsForSpaceOnAFullDisk(boolean handlerWrites) {
      List<SourceEvent> all = Fixtures.random(3, 6000, 3000);
      all.forEach(events::append);
      AtomicInteger pages = new AtomicInteger(30);
      HikariConfig config = new HikariConfig();
      config.setJdbcUrl(url());
      try (HikariDataSource disk =
          new HikariDataSource(config) {
            @Override
            public Connection getConnection() throws SQLException {
              Connection connection = super.getConnection();
              try (Statement limit = connection.createStatement()) {
                limit.execute("pragma max_page_count = " + pages.get());
              }
              return connection;
            }
          }) {
        Twofold twofold =
            open(
                    SqlContract.tabled().with(a -> a.sql = handlerWrites),
                    b -> b.database(disk).maxBatchSize(500))
                .start();
        assertThat(awaitCondition(twofold, Condition.WAITING).problem().orElseThrow())
            .contains("disk is full");
        pages.set(100_000);

        twofold.awaitCaughtUp(Fixtures.PATIENCE);
        assertThat(Fixtures.totals(twofold)).isEqualTo(Fixtures.expectedTotals(all));
        if (handlerWrites) {
          assertThat(number("select count(*) from audit"))
              .isEqualTo(all.stream().filter(e -> !e.eventType().equals("Ignored")).count());
        }
        twofold.close();
      }
    }
  }

  @Nested
  class Released extends ReleasedStoreContract {
    @Override
    String restore(String version) throws IOException {
      Files.copy(STORES.resolve(version + ".sqlite"), folder.resolve("store.db"));
      return file();
    }

    @Override
    String emptyStore() {
      return file();
    }

    @Override
    void save(String version) throws IOException {
      Files.copy(folder.resolve("store.db"), STORES.resolve(version + ".sqlite"));
    }
  }

  @Nested
  class Tables extends SqlContract {
    @Override
    String url() {
      return file();
    }

    @Test
    void waitsForALockedFile() {
      Twofold twofold = open(tabled(), b -> b.database(url() + "?busy_timeout=10")).start();
      twofold.awaitPosition(add("a", 1), Fixtures.PATIENCE);
      try (Handle other = Jdbi.open(url())) {
        other.execute("begin immediate");
        Position blocked = add("a", 2);
        assertThatThrownBy(() -> twofold.awaitPosition(blocked, Duration.ofMillis(200)))
            .hasMessageContaining("did not reach position 2");
      }
      twofold.awaitCaughtUp(Fixtures.PATIENCE);
      assertThat(select("select total from accounts")).containsExactly("5");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://me:secret@127.0.0.1/db",
        "jdbc:postgresql://me:secret@127.0.0.1/db",
        "jdbc:postgresql://host.invalid/db;password=secret",
        "jdbc:postgresql://host.invalid/db?user=me;password=secret",
        "jdbc:mysql://127.0.0.1/db?password=secret"
      })
  void refusesOtherUrlsWithoutQuotingThem(String url) {
    assertThatThrownBy(() -> Twofold.builder().database(url).build())
        .hasMessageContaining("must look like")
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }

  @Test
  void namesAFolderThatDoesNotExist() {
    assertThatThrownBy(() ->
            Twofold.builder().database("jdbc:sqlite:" + folder.resolve("missing/store.db")).build())
        .isInstanceOf(TwofoldException.class)
        .hasMessageContaining("Cannot open the database");
  }
}
