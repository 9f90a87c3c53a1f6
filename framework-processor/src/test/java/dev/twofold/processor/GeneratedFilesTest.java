package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.model.TableModel;
import dev.twofold.runtime.spi.ColumnType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Run with {@code -Dtwofold.update=true} to accept changes to the expected files. */
class GeneratedFilesTest {
  private static final Path ROOT = Path.of(System.getProperty("twofold.root"));
  private static final Path GOLDEN =
      ROOT.resolve("framework-processor/src/test/resources/golden/jvm");

  private static final String COUNTER =
      """
      package shop; @FromCategory("cart") @ForEachStream @Projection(targets = Target.JVM)
      public class Counter {
        public record ItemAdded(String description) {}
        private int count;
        @When void on(ItemAdded event) { count++; }
      }
      """;

  private static final String ORDERS =
      """
      package shop; @FromAll @Projection(targets = Target.JVM) @Table("orders") @Index({"status", "placedAt"})
      class Orders {
        enum Status { OPEN, PAID }
        record Key(String shopId, @Column("no") long number) {}
        record Line(String sku, BigDecimal price) {}
        record Placed(String shopId, long number, List<Line> lines) {}
        record PlacedV2(String shopId, long number, String sku) {}
        record PlacedV1(String id) {}
        String shopId;
        Status status = Status.OPEN;
        @Index Instant placedAt;
        @Column("sum") @JsonProperty("Total") BigDecimal total = BigDecimal.ZERO;
        Map<String, Line> lines = new TreeMap<>();
        @PartitionBy static Key key(Placed e) { return new Key(e.shopId(), e.number()); }
        @Upcast static PlacedV2 split(PlacedV1 e) {
          return e.id() == null ? null : new PlacedV2("old", Long.parseLong(e.id()), "?");
        }
        @Upcast static Placed withLines(PlacedV2 e) {
          return new Placed(e.shopId(), e.number(), List.of(new Line(e.sku(), BigDecimal.ONE)));
        }
        @When void on(Placed e) { e.lines().forEach(line -> lines.put(line.sku(), line)); }
        @WhenReset static void reset(org.jdbi.v3.core.Handle sql) { sql.execute("delete from audit"); }
      }
      """;

  private static Build build;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    build = new Build(folder).compile(COUNTER, ORDERS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Twofold_Counter.java", "Twofold_Orders.java"})
  void sourceIsAsExpected(String name) throws IOException {
    assertFile(
        GOLDEN.resolve(name + ".txt"),
        Files.readString(build.sources.resolve("shop").resolve(name)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"manifest.json", "orders.postgresql.sql", "orders.sqlite.sql"})
  void resourceIsAsExpected(String name) throws IOException {
    assertFile(
        GOLDEN.resolve(name),
        Files.readString(build.classes.resolve("META-INF/twofold").resolve(name)));
  }

  @Test
  void oldEventsAreUpcastBeforeTheyArePartitioned() throws Exception {
    Fold fold = build.fold("orders");
    fold.on("PlacedV1", "{'id':'7'}");
    fold.on("PlacedV2", "{'shopId':'old','number':7,'sku':'a'}");

    assertThat(fold.states.get("[\"old\",7]"))
        .contains("{'?':{'sku':'?','price':'1'},'a':{'sku':'a','price':'1'}}");
    assertThatThrownBy(() -> fold.on("PlacedV1", "{}"))
        .hasMessage("split returned null as the event");
  }

  @Test
  void theDdlHasTheRuntimesColumnTypes() {
    assertThat(
            Stream.of(TableModel.SqlType.values())
                .map(it -> List.of(it.name(), it.postgres(), it.sqlite())))
        .isEqualTo(
            Stream.of(ColumnType.values())
                .map(it -> List.of(it.name(), it.postgres(), it.sqlite()))
                .toList());
  }

  @Test
  void theDocsListEveryDiagnostic() throws IOException {
    Path page = ROOT.resolve("docs/diagnostics.md");
    String text = Files.readString(page);
    String header = "| Code | Message |\n|---|---|\n";
    String rows =
        Stream.of(Message.values())
            .sorted(Comparator.comparing(Message::code))
            .map(it -> "| " + it.code() + " | " + markdown(it.template()) + " |\n")
            .collect(Collectors.joining());

    assertThat(Stream.of(Message.values()).map(Message::code)).doesNotHaveDuplicates();
    assertFile(page, text.substring(0, text.indexOf(header)) + header + rows);
  }

  private static String markdown(String template) {
    return template.replaceAll("[|<*_$\\\\]", "\\\\$0").replaceAll("\\{([a-z][a-zA-Z]*)}", "*$1*");
  }

  private static void assertFile(Path expected, String actual) throws IOException {
    if (Boolean.getBoolean("twofold.update")) {
      Files.createDirectories(expected.getParent());
      Files.writeString(expected, actual);
    }
    assertThat(expected)
        .as("run with -Dtwofold.update=true to accept a change")
        .content(StandardCharsets.UTF_8)
        .isEqualTo(actual);
  }
}
