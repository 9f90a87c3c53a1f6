package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.appendLines;
import static dev.twofold.runtime.Fixtures.random;
import static dev.twofold.runtime.Fixtures.totals;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.internal.file.FileFeed;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest extends SourceContract {
  private static final String FIRST =
      "{\"eventType\":\"Added\",\"streamId\":\"account-é\",\"data\":{\"amount\":1,\"x\":1.10,\"y\":\"}😀\"}}";

  private Path file;

  @BeforeEach
  void chooseFile(@TempDir Path folder) {
    file = folder.resolve("events.json");
  }

  @Override
  EventSource source() {
    return (interest, after) -> new FileFeed(file, after);
  }

  @Override
  void append(List<SourceEvent> events) {
    appendLines(file, events);
  }

  @Override
  void replaceLog() throws IOException {
    Files.delete(file);
  }

  private List<SourceEvent> read() throws InterruptedException {
    List<SourceEvent> events = new ArrayList<>();
    try (Feed feed = source().open(Interest.ALL, Checkpoint.START)) {
      for (Batch.Tail tail = Batch.Tail.MORE; tail != Batch.Tail.END; ) {
        Batch batch = feed.next();
        events.addAll(batch.events());
        tail = batch.tail();
      }
    }
    return events;
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void readsFilesHoweverTheyWereSaved(String encoding) throws Exception {
    String body = "{\"amount\":1,\"x\":1.10,\"y\":\"}😀\"}";
    String asString =
        "{\"data\" : \""
            + body.replace("\"", "\\\"")
            + "\",\"isJson\":true,\"more\":[{}],\"streamId\":\"account-é\",\"eventType\":\"Added\"}";
    List<String> events =
        IntStream.range(0, 3000).mapToObj(i -> i % 3 == 0 ? asString : FIRST).toList();
    List<SourceEvent> expected =
        IntStream.range(0, 3000)
            .mapToObj(i -> SourceEvent.of("account-é", "Added", i, body))
            .toList();
    for (String mark : List.of("", "\ufeff")) {
      for (String text :
          List.of(
              String.join("\n", events),
              "\r\n" + String.join("\r\n\r\n", events) + "\r\n",
              "[ " + String.join(",\r\n", events) + "]\n")) {
        Files.writeString(file, mark + text, Charset.forName(encoding));
        assertThat(read()).isEqualTo(expected);
      }
    }
  }

  @Test
  void readsTheOptionalFieldsAndBodiesOfEveryShape() throws Exception {
    String large = "[\"" + "x".repeat(300_000) + "\"]";
    Files.writeString(
        file,
        """
        {"eventType":"A","streamId":"s","sequenceNumber":7,"created":"2026-03-01T10:00:00+01:00","eventId":"00000000-0000-0000-0000-000000000001","metadata":{"m": 1}}
        {"eventType":"A","streamId":"s","created":"2026-03-01T09:00:00","data":1.50,"metadata":null}
        {"eventType":"A","streamId":"t","data":%s}
        """
            .formatted(large));
    Instant nine = Instant.parse("2026-03-01T09:00:00Z");

    assertThat(read())
        .containsExactly(
            new SourceEvent(
                "s", "A", 7, new UUID(0, 1), nine, new byte[0], "{\"m\": 1}".getBytes(UTF_8)),
            new SourceEvent(
                "s", "A", 8, SourceEvent.DEFAULT_ID, nine, "1.50".getBytes(UTF_8), new byte[0]),
            SourceEvent.of("t", "A", 0, large));
  }

  @ParameterizedTest
  @ValueSource(strings = {"T09:00:00.000Z", "T10:00:00+0100", "T04:00-05:00", " 09:00:00"})
  void readsATimeAsProgramsWriteIt(String time) throws Exception {
    Files.writeString(file, "{\"created\":\"2026-03-01" + time + "\"," + FIRST.substring(1));
    assertThat(read().get(0).created()).isEqualTo("2026-03-01T09:00:00Z");
  }

  @Test
  void numbersManyStreamsApartEvenWhenTheirHashesCollide() throws Exception {
    List<SourceEvent> events = random(1, 20_000, 5000);
    events.addAll(
        List.of(
            SourceEvent.of("Aa", "A", 0, "{}"),
            SourceEvent.of("BB", "A", 0, "{}"),
            SourceEvent.of("Aa", "A", 1, "{}")));
    append(events);
    assertThat(read()).isEqualTo(events);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"eventType":"A","streamId":"s","data":{"a":}}    | Unexpected character ('}'
          {"eventType":"A","streamId":"s","data":{          | Unexpected end-of-input
          {"eventType":"A"}                                 | The event has no "streamId"
          {"eventType":"A","streamId":"s","Data":{}}        | Write "data", not "Data"
          {"eventType":1,"streamId":"s"}                    | "eventType" must be a string
          {"eventType":"A","streamId":"s","created":"noon"} | "created" must be a time
          [{"eventType":"A","streamId":"x"}                 | The file ends before the ]
          [{"eventType":"A","streamId":"x"},]               | JSON allows no comma after the last event
          ,{"eventType":"A","streamId":"x"}                 | Events with commas between them must be inside
          42                                                | Expected an event
          """)
  void aBrokenLineIsNamedAndTheEventsBeforeItAreKept(String line, String cause) throws IOException {
    Files.writeString(file, FIRST + "\n\n" + line);
    try (Twofold twofold = open(new Accounts())) {
      assertThatThrownBy(twofold::run)
          .isInstanceOf(TwofoldException.class)
          .hasMessageStartingWith(file + ":3: " + cause)
          .hasMessageNotContaining("Source:");
      assertThat(totals(twofold)).hasSize(1);
    }
  }

  @Test
  void refusesWhatItCannotRead() throws IOException {
    assertThatThrownBy(this::read).hasMessageEndingWith("does not exist");
    Files.writeString(file, FIRST.replace("😀", ""), StandardCharsets.ISO_8859_1);
    assertThatThrownBy(this::read).hasMessageContaining("saved as UTF-8");
    Files.writeString(file, "{\"data\":" + "[".repeat(5000));
    assertThatThrownBy(this::read).hasMessageContaining("nesting depth");
    Files.writeString(file, "{\"data\":[\"" + "x".repeat(33 << 20) + "\"]}");
    assertThatThrownBy(this::read).hasMessageContaining("limit of 32 MiB");
  }
}
