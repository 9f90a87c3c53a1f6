package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.expectedTotals;
import static dev.twofold.runtime.Fixtures.random;
import static dev.twofold.runtime.Fixtures.totals;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.TableSchema;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresStoreTest {
  private static final AtomicInteger SCHEMAS = new AtomicInteger();
  private static EmbeddedPostgres postgres;
  private static Path data;

  private final String schema = "test" + SCHEMAS.incrementAndGet();

  @BeforeAll
  static void startServer(@TempDir Path folder) throws IOException {
    data = folder;
    start(0);
  }

  private static void start(int port) throws IOException {
    postgres =
        EmbeddedPostgres.builder()
            .setDataDirectory(data)
            .setCleanDataDirectory(false)
            .setPort(port)
            .start();
  }

  @AfterAll
  static void stopServer() throws IOException {
    postgres.close();
  }

  @BeforeEach
  void createSchema() {
    Jdbi.create(address()).useHandle(sql -> sql.execute("create schema " + schema));
  }

  private String address() {
    return postgres.getJdbcUrl("postgres", "postgres") + "&currentSchema=" + schema;
  }

  @Nested
  class Batches extends StoreContract {
    @Override
    Twofold.Builder onStore() {
      return Twofold.builder().database(address());
    }
  }

  @Nested
  class Generations extends GenerationContract {
    @Override
    Twofold.Builder onStore() {
      PGSimpleDataSource own = new PGSimpleDataSource();
      own.setUrl(address());
      return Twofold.builder().database(own);
    }
  }

  @Nested
  class BadDays extends BadDayContract {
    @Override
    String url() {
      return address();
    }
  }

  @Nested
  class Released extends ReleasedStoreContract {
    private String databaseUrl() {
      return postgres.getJdbcUrl("postgres", schema);
    }

    @Override
    String restore(String version) throws IOException, SQLException {
      try (Connection connection = DriverManager.getConnection(emptyStore());
          Statement script = connection.createStatement()) {
        script.execute(Files.readString(STORES.resolve(version + ".postgresql.sql")));
      }
      return databaseUrl();
    }

    @Override
    String emptyStore() {
      Jdbi.create(address()).useHandle(sql -> sql.execute("create database " + schema));
      return databaseUrl();
    }

    @Override
    void save(String version) throws IOException, InterruptedException {
      String address = "postgresql://postgres@localhost:" + postgres.getPort() + "/" + schema;
      Process dump = new ProcessBuilder("pg_dump", "--inserts", "--no-owner", address).start();
      // Comments, and commands that only psql knows.
      List<String> statements =
          dump.inputReader(UTF_8).lines().filter(line -> !line.matches("|--.*|\\\\.*")).toList();
      assertThat(dump.waitFor()).isZero();
      Files.write(
          STORES.resolve(version + ".postgresql.sql"), statements, StandardOpenOption.CREATE_NEW);
    }
  }

  @Nested
  class Tables extends SqlContract {
    @Override
    String url() {
      return address();
    }

    @Test
    void carriesOnAcrossRestartsOfTheServer() throws IOException {
      List<SourceEvent> all = new ArrayList<>();
      Twofold twofold =
          open(tabled(), b -> b.projection(KilledProcess.audit()).maxBatchSize(50)).start();
      for (int round = 0; round < Integer.getInteger("twofold.restarts", 1); round++) {
        int before = all.size();
        all.addAll(random(round, 4000, 300));
        all.subList(before, all.size()).forEach(events::append);
        twofold.awaitPosition(Position.of(before + 100), PATIENCE);
        postgres.close();
        start(postgres.getPort());
      }
      twofold.awaitCaughtUp(PATIENCE);

      assertThat(totals(twofold)).isEqualTo(expectedTotals(all));
      assertThat(select("select count(*) from audit"))
          .containsExactly(
              Long.toString(all.stream().filter(e -> !e.eventType().equals("Ignored")).count()));
    }

    @Test
    void keepsGrantsThroughAChangeOfColumnsAndNamesAViewThatNoLongerFits() {
      add("a", 1);
      open(tabled()).run();
      execute("create role " + schema);
      execute("grant select on accounts to " + schema);
      execute("create view notes as select note from accounts");
      Twofold changed =
          open(withColumns(new TableSchema.Column("total", "total", ColumnType.BIGINT)));

      assertThatThrownBy(changed::run).hasMessageContaining("the view notes does not fit");
      assertThat(select("select * from notes")).hasSize(1);
      execute("drop view notes");
      changed.run();
      assertThat(
              select(
                  "select *, has_table_privilege('"
                      + schema
                      + "', 'accounts', 'select') from accounts"))
          .containsExactly("account-a|1|t");
    }

    @Test
    void aValueThatTheServerRefusesIsTheFaultOfItsEvent() {
      events.append("account-a", "Noted", "{\"text\":\"2026-03-01T09:00:00.5Z\"}");
      events.append("account-b", "Noted", "{\"text\":\"soon\"}");

      assertThatThrownBy(
              open(withColumns(new TableSchema.Column("at", "note", ColumnType.TIMESTAMP)))::run)
          .hasMessageContainingAll("0@account-b", "soon");
      assertThat(select("select at at time zone 'UTC' from accounts"))
          .containsExactly("2026-03-01 09:00:00.5");
    }
  }
}
