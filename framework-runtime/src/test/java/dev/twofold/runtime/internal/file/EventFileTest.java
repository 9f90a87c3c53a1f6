package dev.twofold.runtime.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twofold.runtime.internal.json.RandomJson;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random files, read through windows so small that every token is cut somewhere. */
class EventFileTest {
  private static final int ROUNDS = Integer.getInteger("twofold.rounds", 400);
  private static final ObjectMapper STRICT =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Random random = new Random(1);
  private final RandomJson json = new RandomJson(random);
  @TempDir Path folder;

  private record Reading(List<SourceEvent> events, String error) {}

  @Test
  void anyWayToSaveEventsGivesThoseEvents() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      List<SourceEvent> events = json.some(this::event).toList();
      String text = json.pick("", "\ufeff") + file(events) + "\n\n\n\n";
      String encoding = json.pick("UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE");

      assertThat(read(text.getBytes(Charset.forName(encoding))))
          .as("%s in %s", text, encoding)
          .isEqualTo(new Reading(events, null));
    }
  }

  @Test
  void aBodyIsAcceptedExactlyWhenJacksonAcceptsIt() throws IOException {
    int accepted = 0;
    for (int round = 0; round < 5 * ROUNDS; round++) {
      byte[] start = "{\"streamId\":\"s\",\"eventType\":\"T\",\"data\":[".getBytes(UTF_8);
      byte[] body = json.damaged(json.value(3).getBytes(UTF_8));
      byte[] line =
          ByteBuffer.allocate(start.length + body.length + 2)
              .put(start)
              .put(body)
              .put("]}".getBytes(UTF_8))
              .array();
      Reading reading = read(line);

      assertThat(reading.error == null).as(new String(line, UTF_8)).isEqualTo(isJson(line));
      accepted += reading.error == null ? 1 : 0;
    }
    assertThat(accepted).isBetween(ROUNDS / 2, 4 * ROUNDS);
  }

  @Test
  void aDamagedFileGivesEventsOrNamesALineWhateverTheWindow() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      List<SourceEvent> intact = json.some(this::event).toList();
      String before = "    " + file(intact) + "\n";
      byte[] start = before.getBytes(UTF_8);
      byte[] rest = json.damaged(file(List.of(event(), event())).getBytes(UTF_8));
      byte[] bytes = ByteBuffer.allocate(start.length + rest.length).put(start).put(rest).array();
      Reading reading = read(bytes);

      assertThat(reading.events.subList(0, intact.size())).isEqualTo(intact);
      assertThat(read(bytes).events).isEqualTo(reading.events);
      if (reading.error != null) {
        assertThat(reading.error).matches("(?s).*events:\\d+: [A-Z\"].*");
        assertThat(Long.parseLong(reading.error.split(":", 3)[1]))
            .isGreaterThan(before.lines().count());
      }
    }
  }

  private Reading read(byte[] bytes) throws IOException {
    Path path = folder.resolve("events");
    Files.deleteIfExists(path);
    Files.write(path, bytes);
    List<SourceEvent> events = new ArrayList<>();
    try (EventFile file = new EventFile(path, 1 + random.nextInt(300))) {
      for (SourceEvent event; (event = file.next()) != null; ) {
        events.add(event);
      }
      return new Reading(events, null);
    } catch (TwofoldException e) {
      return new Reading(events, e.getMessage());
    }
  }

  private static boolean isJson(byte[] bytes) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      // The grammar allows half of a surrogate pair in a name, and Jackson does not.
      return STRICT.readTree(text.replaceAll("(?i)\\\\ud", "\\\\u1")).isObject();
    } catch (IOException e) {
      return false;
    }
  }

  private SourceEvent event() {
    return new SourceEvent(
        "s" + json.text(),
        "T" + json.text(),
        random.nextInt(100),
        new UUID(random.nextLong(), random.nextLong()),
        Instant.ofEpochSecond(random.nextInt(), json.pick(0, 1, 120_000_000)),
        json.pick("", "[" + json.value(3) + "]", json.object(3)).getBytes(UTF_8),
        json.pick("", json.object(1)).getBytes(UTF_8));
  }

  private String file(List<SourceEvent> events) {
    Stream<String> each = events.stream().map(this::saved);
    return random.nextBoolean()
        ? json.joined("[", each, "]")
        : each.collect(Collectors.joining(json.pick("\n", "\r\n", "\n\n", "")));
  }

  private String saved(SourceEvent event) {
    List<String> members =
        Arrays.asList(
            json.member("streamId", json.quoted(event.streamId())),
            json.member("eventType", json.quoted(event.eventType())),
            json.member("sequenceNumber", "" + event.sequenceNumber()),
            json.member("eventId", json.quoted(event.eventId().toString())),
            json.member("created", json.quoted(event.created().toString())),
            json.member("data", savedBody(event.bodyText())),
            json.member("metadata", savedBody(event.metadataText())),
            json.member("other" + json.text(), json.value(2)));
    Collections.shuffle(members, random);
    return json.joined("{", members.stream(), "}");
  }

  private String savedBody(String body) {
    return json.pick(json.quoted(body), body.isEmpty() ? "null" : body);
  }
}
