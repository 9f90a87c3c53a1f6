package dev.twofold.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.Status;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Events and processes to test with, and ways to look at what they gave. */
public final class Fixtures {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private Fixtures() {}

  static String amount(long amount) {
    return "{\"amount\":" + amount + "}";
  }

  static List<SourceEvent> random(long seed, int count, int streams) {
    Random random = new Random(seed);
    long[] numbers = new long[streams];
    List<SourceEvent> events = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int stream = random.nextInt(streams);
      String type =
          switch (random.nextInt(40)) {
            case 0 -> "Closed";
            case 1 -> "Forwarded";
            case 2, 3 -> "Ignored";
            default -> "Added";
          };
      events.add(
          SourceEvent.of(
              "account-" + stream, type, numbers[stream]++, amount(random.nextInt(1000))));
    }
    return events;
  }

  /** Works out the totals without the runtime. */
  static Map<String, Long> expectedTotals(List<SourceEvent> events) {
    Map<String, Long> totals = new TreeMap<>();
    for (SourceEvent event : events) {
      if (event.eventType().equals("Closed")) {
        totals.remove(event.streamId());
      } else if (!event.eventType().equals("Ignored")) {
        totals.put(
            event.streamId(),
            Accounts.fold(
                totals.getOrDefault(event.streamId(), 0L),
                Long.parseLong(event.bodyText().replaceAll("\\D", ""))));
      }
    }
    return totals;
  }

  static Map<String, Long> totals(Twofold twofold) {
    Map<String, Long> totals = new TreeMap<>();
    twofold
        .readModel(Accounts.Account.class)
        .page(Integer.MAX_VALUE)
        .entries()
        .forEach((key, account) -> totals.put(key, account.total));
    return totals;
  }

  static String output(Twofold twofold, String name) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      twofold.json(name).writeTo(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static void appendLines(Path file, List<SourceEvent> events) {
    try {
      Files.write(
          file,
          events.stream()
              .map(e ->
                  "{\"streamId\":\"%s\",\"eventType\":\"%s\",\"data\":%s}"
                      .formatted(e.streamId(), e.eventType(), e.bodyText()))
              .toList(),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the only generation in a role. */
  static Status status(Twofold twofold, Role role) {
    List<Status> found =
        twofold.operations("accounts").status().stream().filter(s -> s.role() == role).toList();
    assertThat(found).hasSize(1);
    return found.get(0);
  }

  /**
   * Returns the command for a JVM on this one's class path, with the flags that the manual gives.
   */
  public static ProcessBuilder jvm(List<String> options, String mainClass, List<String> arguments) {
    List<String> defaults =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"));
    return new ProcessBuilder(
        Stream.of(defaults, options, List.of(mainClass), arguments).flatMap(List::stream).toList());
  }

  static ConditionFactory await() {
    return Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(5));
  }
}
