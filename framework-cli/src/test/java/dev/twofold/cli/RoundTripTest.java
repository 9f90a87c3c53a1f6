package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.MemoryEvents;
import dev.twofold.testing.internal.host.JvmHost;
import dev.twofold.testing.internal.host.Reloading;
import dev.twofold.testing.internal.host.Step;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Properties of the codecs and the stores. Vary them with twofold.seed and twofold.values. */
class RoundTripTest {
  private static final long SEED = Long.getLong("twofold.seed", 1);
  private static final int VALUES = Integer.getInteger("twofold.values", 120);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String FIELDS =
      """
      String text, @Index String tag, char letter, int whole, long large, double real,
      BigDecimal amount, UUID id, Instant at, LocalDate day, OffsetDateTime local,
      Optional<String> maybe, List<String> texts, Map<String, Note> byName
      """;
  private static final String PROJECTION =
      """
      @FromAll @ForEachStream @Projection(targets = Target.JVM) record NAME(FIELDS) {
        @Init static NAME none() {
          return new NAME("", "", 'a', 0, 0, 0, null, null, null, null, null, null, null, null);
        }
        @When("Set") NAME set(NAME value) { return value; }
        @When("Kept") NAME keep() { return this; }
        @When("Cleared") NAME clear() { return none(); }
      }
      """;

  @TempDir static Path folder;
  private static Compiled compiled;

  private final OddValues odd = new OddValues(SEED);

  @BeforeAll
  static void compile() throws IOException {
    compiled =
        Compiled.of(
            folder,
            PROJECTION.replace("NAME", "Document").replace("FIELDS", FIELDS.replace("@Index", ""))
                + "@Table(\"rows\") "
                + PROJECTION.replace("NAME", "Row").replace("FIELDS", FIELDS)
                + """
                record Note(String note) {}
                @FromAll @ForEachStream class Means {
                  Map<String, List<Double>> means = new HashMap<>();
                  @When("Set") void set(Json e) {
                    means.put(e.get("key").asString("a"), List.of(1 / e.get("n").asDouble()));
                  }
                }
                """);
  }

  @AfterAll
  static void release() throws IOException {
    compiled.loader().close();
  }

  @Test
  void anyBodyGivesAStateThatReloadsOrACleanError() throws IOException {
    JvmHost<?> host = new JvmHost<>(compiled.definition("document"), Reloading.AFTER_EACH_EVENT);
    int states = 0;
    int tries = 25 * VALUES;
    for (int i = 0; i < tries; i++) {
      byte[] body = odd.damage(JSON.writeValueAsBytes(odd.value()));
      Step step = host.apply(event("s", "Set", body));
      if (step instanceof Step.Failed failed) {
        assertThat(failed.message())
            .as(new String(body, UTF_8))
            .containsPattern("^(\\S+BadValue: )?(The body|Field ')");
      } else {
        states++;
        assertThat(host.apply(event("s", "Kept", body))).isEqualTo(step);
      }
    }
    assertThat(states).isBetween(tries / 20, tries - tries / 20);
  }

  @Test
  void inMemory() throws IOException {
    assertRoundTrips("document", builder -> builder);
  }

  @Test
  void inSqlite() throws IOException {
    assertRoundTripsIn("jdbc:sqlite:" + folder.resolve("store.db"));
  }

  @Test
  void inPostgres() throws IOException {
    try (EmbeddedPostgres postgres = EmbeddedPostgres.start()) {
      assertRoundTripsIn(postgres.getJdbcUrl("postgres", "postgres"));
    }
  }

  @Test
  void whatCouldNotBeReloadedFailsAtItsOwnEvent() {
    MemoryEvents events = new MemoryEvents();
    events.append("s", "Set", "{\"n\":0}");
    events.append("s", "Set", "{\"n\":1}");
    events.append("t", "Set", "{\"n\":1,\"key\":\"\\uD83D\"}");
    try (Twofold twofold = compiled.parking("means").source(events).build()) {
      twofold.run();
      assertThat(Compiled.outcomes(twofold, "means").get("s")).contains("'means.a[0]' is Infinity");
      assertThat(Compiled.outcomes(twofold, "means").get("t")).contains("'means'", "surrogate");
    }
  }

  private void assertRoundTripsIn(String url) throws IOException {
    assertThat(assertRoundTrips("document", builder -> builder.database(url))).isZero();
    int refused = assertRoundTrips("row", builder -> builder.database(url));
    assertThat(refused).isBetween(1, VALUES * 3 / 4);
  }

  /** Returns how many values were refused. */
  private int assertRoundTrips(String name, UnaryOperator<Twofold.Builder> store)
      throws JsonProcessingException {
    MemoryEvents events = new MemoryEvents();
    Map<String, JsonNode> values = new TreeMap<>();
    for (int i = 0; i < VALUES; i++) {
      String key = odd.key() + i;
      values.put(key, odd.value());
      events.append(event(key, "Set", JSON.writeValueAsBytes(values.get(key))));
    }
    try (Twofold twofold = store.apply(compiled.parking(name).source(events)).build()) {
      twofold.run();
      // A new run has no cached state, so it reloads each from the store and writes it again.
      values.keySet().forEach(key -> events.append(key, "Kept", "{}"));
      twofold.run();
      Map<String, String> live = Compiled.outcomes(twofold, name);
      assertThat(live.keySet()).isEqualTo(values.keySet());
      Map<String, String> refused = new TreeMap<>(live);
      refused.values().removeIf(outcome -> outcome.startsWith("{"));
      for (String key : values.keySet()) {
        if (refused.containsKey(key)) {
          assertThat(live.get(key)).containsPattern("^Set fails: .*column \\w+ cannot hold");
        } else {
          assertThat(JSON.readTree(live.get(key))).isEqualTo(values.get(key));
        }
      }

      // In a rebuild, these replace each value within its batch.
      values.keySet().forEach(key -> events.append(key, "Cleared", "{}"));
      twofold.rebuild();
      Map<String, String> rebuilt = Compiled.outcomes(twofold, name);
      rebuilt.values().removeIf(outcome -> outcome.startsWith("{"));
      assertThat(rebuilt).isEqualTo(refused);
      return refused.size();
    }
  }

  private static SourceEvent event(String stream, String type, byte[] body) {
    return new SourceEvent(
        stream, type, 0, SourceEvent.DEFAULT_ID, SourceEvent.DEFAULT_CREATED, body, new byte[0]);
  }
}
