package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twofold.kafka.KafkaSource;
import dev.twofold.kafka.broker.Broker;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.MemoryEvents;
import dev.twofold.runtime.standin.KurrentStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The table of odd bodies in docs/sources.md holds for every source, and so do its limits. */
class BodiesTest {
  private static final String UNREADABLE = "cannot be read as JSON";
  private static final String NO_OBJECT = "which is not an object";

  /** The same bytes as a body and as metadata, and what a typed and an untyped handler get. */
  private record Case(String stream, String bytes, String typed, String untyped) {
    SourceEvent event() {
      byte[] content = bytes.getBytes(ISO_8859_1);
      return new SourceEvent(
          stream, "E", 0, SourceEvent.DEFAULT_ID, SourceEvent.DEFAULT_CREATED, content, content);
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case("object", "{\"n\":1}", "{\"n\":1}", "{\"n\":1}"),
          new Case("empty", "", "{\"n\":0}", "{\"n\":0}"),
          new Case("null", "null", NO_OBJECT, "{\"n\":0}"),
          new Case("number", "42", NO_OBJECT, "{\"n\":0}"),
          new Case("array", "[1,2]", NO_OBJECT, "{\"n\":2}"),
          new Case("blank", " ", UNREADABLE, UNREADABLE),
          new Case("cut", "{\"n\":1", UNREADABLE, UNREADABLE),
          new Case("twice", "{}{}", UNREADABLE, UNREADABLE),
          new Case("binary", "\10\226\1\0\377", UNREADABLE, UNREADABLE),
          new Case("deep", "{\"a\":" + "[".repeat(1000), "nesting", "nesting"),
          new Case("long", "{\"a\":" + "1".repeat(1001) + "}", "(1000)", "(1000)"));

  @TempDir static Path folder;
  private static Compiled compiled;

  @BeforeAll
  static void compile() throws IOException {
    compiled =
        Compiled.of(
            folder,
            """
            class P {
              record E(int n) {}
              @FromAll @ForEachStream static class Typed { int n; @When void on(E e) { n = e.n(); } }
              @FromAll @ForEachStream static class Untyped {
                int n; @When("E") void on(Json e) { n = e.size(); }
              }
              @FromAll @ForEachStream static class Blind { int n; @When("E") void on() { n++; } }
              @FromAll @ForEachStream static class Noted {
                int n; @When("E") void on(@Metadata E e) { n = e == null ? 0 : e.n(); }
              }
              @FromAll @Projection(engine = Engine.V2) static class Newer {
                int n; @When void on(E e) { n += e.n(); }
              }
              record Big(BigDecimal amount, int megabytes, int emitted) {}
              @FromAll @ForEachStream @Projection(targets = Target.JVM) static class Sized {
                List<String> texts;
                @When void on(Big big, Context context) {
                  texts = Collections.nCopies(big.megabytes(), "x".repeat(1 << 20));
                  context.emit("out", "Text", List.of("x".repeat(big.emitted())));
                }
              }
            }
            """);
  }

  @AfterAll
  static void release() throws IOException {
    compiled.loader().close();
  }

  private static List<SourceEvent> events() {
    return CASES.stream().map(Case::event).toList();
  }

  private static void assertOutcomes(UnaryOperator<Twofold.Builder> source) {
    try (Twofold twofold =
        source.apply(compiled.parking("typed", "untyped", "blind", "noted")).build()) {
      twofold.run();
      for (Case each : CASES) {
        assertThat(Stream.of("typed", "untyped", "blind", "noted"))
            .as(each.stream())
            .map(name -> Compiled.outcomes(twofold, name).get(each.stream()))
            .satisfiesExactly(
                typed -> assertThat(typed).contains(each.typed()).doesNotContain("metadata"),
                untyped -> assertThat(untyped).contains(each.untyped()),
                blind -> assertThat(blind).isEqualTo("{\"n\":1}"),
                noted ->
                    assertThat(noted)
                        .contains(each.bytes().equals("null") ? "{\"n\":0}" : each.typed())
                        .containsAnyOf("{\"n\":", "The metadata"));
      }
    }
  }

  @Test
  void fromMemory() {
    assertOutcomes(builder -> builder.source(MemoryEvents.of(events())));
  }

  @Test
  void fromAFile() throws IOException {
    Path file =
        Files.write(
            folder.resolve("events.jsonl"),
            CASES.stream()
                .map(each ->
                    JsonOutput.event(each.event())
                        .put("data", each.bytes())
                        .put("metadata", each.bytes())
                        .toString())
                .toList());
    assertOutcomes(builder -> builder.eventFile(file));
  }

  @Test
  void fromKurrentDb() {
    try (KurrentStandIn server = new KurrentStandIn()) {
      events().forEach(server::append);
      assertOutcomes(builder -> builder.kurrentDb(server.connectionString()));
    }
  }

  @Test
  void fromKafka() {
    Broker broker = Broker.shared();
    String topic = broker.newTopic(1);
    for (SourceEvent event : events()) {
      var record = new ProducerRecord<>(topic, event.streamId().getBytes(UTF_8), event.body());
      record.headers().add("eventType", "E".getBytes(UTF_8)).add("metadata", event.metadata());
      broker.send(List.of(record));
    }
    assertOutcomes(builder -> builder.source(KafkaSource.builder(broker.address(), topic).build()));
  }

  @Test
  void verifyNeverCallsAnEmptyBodyEqual() throws IOException {
    Path file =
        Files.writeString(folder.resolve("empty.json"), "{\"streamId\":\"s\",\"eventType\":\"E\"}");

    Cli verify =
        Cli.twofold(
            "verify", "typed", "newer", "--classpath", compiled.classes(), "--events", file);

    assertThat(verify.out()).contains("typed: the targets differ", "newer: the targets differ");
  }

  @Test
  void anEventPastALimitFailsAndNamesIt() {
    MemoryEvents events = new MemoryEvents();
    events.append("exponent", "Big", "{\"amount\":1e999999999}");
    events.append("event", "Big", "{}" + " ".repeat(32 << 20));
    events.append("emitted", "Big", "{\"emitted\":" + (16 << 20) + "}");
    events.append("state", "Big", "{\"megabytes\":129}");
    events.append("k".repeat((16 << 20) + 1), "Big", "{}");
    try (Twofold twofold = compiled.parking("sized").source(events).maxBatchSize(1).build()) {
      Throwable failure = catchThrowable(twofold::run);

      assertThat(failure.getMessage().contains("key is larger than the limit of 16 MiB")).isTrue();
      Map<String, String> outcomes = Compiled.outcomes(twofold, "sized");
      assertThat(outcomes.get("exponent")).contains("'amount'", "limit of 1000 digits");
      assertThat(outcomes.get("event")).contains("The body is larger than the limit of 32 MiB");
      assertThat(outcomes.get("emitted")).contains("emitted event is larger than the limit of 16");
      assertThat(outcomes.get("state")).contains("JSON is larger than the limit of 128 MiB");
    }
  }
}
