package dev.twofold.runtime.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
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
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random files, read through windows so small that every token is cut somewhere. */
class EventFileTest {
  private static final int ROUNDS = Integer.getInteger("twofold.rounds", 400);
  private static final ObjectMapper STRICT =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final byte[] TROUBLE = "{}[]\",:\\u0-.eE+tn \n\t\0".getBytes(UTF_8);

  private final Random random = new Random(1);
  @TempDir Path folder;

  private record Reading(List<SourceEvent> events, String error) {}

  @Test
  void anyWayToSaveEventsGivesThoseEvents() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      List<SourceEvent> events = some(this::event).toList();
      String text = pick("", "\ufeff") + file(events) + "\n\n\n\n";
      String encoding = pick("UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE");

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
      byte[] body = damaged(value(3).getBytes(UTF_8));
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
      List<SourceEvent> intact = some(this::event).toList();
      String before = "    " + file(intact) + "\n";
      byte[] start = before.getBytes(UTF_8);
      byte[] rest = damaged(file(List.of(event(), event())).getBytes(UTF_8));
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

  private byte[] damaged(byte[] bytes) {
    int at = random.nextInt(bytes.length);
    if (random.nextInt(5) == 0) {
      return Arrays.copyOf(bytes, at);
    }
    bytes[at] =
        random.nextBoolean() ? TROUBLE[random.nextInt(TROUBLE.length)] : (byte) random.nextInt();
    return bytes;
  }

  private SourceEvent event() {
    return new SourceEvent(
        "s" + text(),
        "T" + text(),
        random.nextInt(100),
        new UUID(random.nextLong(), random.nextLong()),
        Instant.ofEpochSecond(random.nextInt(), pick(0, 1, 120_000_000)),
        pick("", "[" + value(3) + "]", object(3)).getBytes(UTF_8),
        pick("", object(1)).getBytes(UTF_8));
  }

  private String file(List<SourceEvent> events) {
    Stream<String> each = events.stream().map(this::saved);
    return random.nextBoolean()
        ? joined("[", each, "]")
        : each.collect(Collectors.joining(pick("\n", "\r\n", "\n\n", "")));
  }

  private String saved(SourceEvent event) {
    List<String> members =
        Arrays.asList(
            member("streamId", quoted(event.streamId())),
            member("eventType", quoted(event.eventType())),
            member("sequenceNumber", "" + event.sequenceNumber()),
            member("eventId", quoted(event.eventId().toString())),
            member("created", quoted(event.created().toString())),
            member("data", savedBody(event.bodyText())),
            member("metadata", savedBody(event.metadataText())),
            member("other" + text(), value(2)));
    Collections.shuffle(members, random);
    return joined("{", members.stream(), "}");
  }

  private String savedBody(String body) {
    return pick(quoted(body), body.isEmpty() ? "null" : body);
  }

  private String value(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 5)) {
      case 0 -> quoted(text());
      case 1 -> pick("", "-") + pick("0", "7", "120") + pick("", ".50") + pick("", "e3", "E-02");
      case 2 -> pick("true", "false", "null");
      case 3 -> joined("[", some(() -> value(depth - 1)), "]");
      default -> object(depth);
    };
  }

  private String object(int depth) {
    return joined("{", some(() -> member(text(), value(depth - 1))), "}");
  }

  private String member(String name, String value) {
    return quoted(name) + space() + ":" + space() + value;
  }

  private String joined(String open, Stream<String> parts, String close) {
    return parts.collect(
        Collectors.joining(space() + "," + space(), open + space(), space() + close));
  }

  private String space() {
    return pick("", "", "", " ", "\r\n\t");
  }

  private String text() {
    return some(() -> pick("a", "plain text", "é", "€", "😀", "\"", "\\", "\n", "\0", "}", "/"))
        .collect(Collectors.joining());
  }

  private String quoted(String text) {
    boolean escapesAll = random.nextInt(8) == 0;
    return text.chars()
        .mapToObj(c ->
            escapesAll || c < ' '
                ? "\\u%04x".formatted(c)
                : (c == '"' || c == '\\' ? "\\" : "") + (char) c)
        .collect(Collectors.joining("", "\"", "\""));
  }

  private <T> Stream<T> some(Supplier<T> element) {
    return Stream.generate(element).limit(random.nextInt(4));
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
