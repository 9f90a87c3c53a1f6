package dev.twofold.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import dev.twofold.runtime.codec.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is skimmed depends on the bodies that came before, so it must never show in an outcome. */
class SkimmingParserTest {
  private static final int ROUNDS = 10 * Integer.getInteger("twofold.rounds", 400);
  private static final List<String> NAMES =
      List.of("", "first", "a", "sixteen_bytes_", "a name of more than two words", "second", "q\"");

  private final Random random = new Random(1);
  private final RandomJson json = new RandomJson(random);
  private final ValueReader reader = new ValueReader();
  private final Fields fields = new Fields(Fields.field("first"), Fields.field("second"));

  @Test
  void skippingMembersChangesNoValueAndNoError() {
    for (int round = 0; round < ROUNDS; round++) {
      byte[] body = body();
      // Behind a delegate, the parser is not asked to skip.
      String expected = outcome(() -> reader.read(body, in -> read(new JsonParserDelegate(in))));

      assertThat(outcome(() -> reader.read(body, this::read)))
          .as(() -> new String(body, UTF_8))
          .isEqualTo(expected);
    }
  }

  @Test
  void valuesAreThoseOfJacksonsOwnParser() throws IOException {
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] body = body();
      String expected;
      try (JsonParser plain = JsonText.FACTORY.createParser(body)) {
        expected = plain.nextToken() == null ? null : read(plain);
        expected = plain.nextToken() == null ? expected : null;
      } catch (JsonProcessingException | RuntimeException _) {
        expected = null;
      }

      assertThat(outcome(() -> reader.read(body, this::read)))
          .as(() -> new String(body, UTF_8))
          .startsWith(expected == null ? "fails" : expected);
      accepted += expected == null ? 0 : 1;
    }
    assertThat(accepted).isBetween(ROUNDS / 4, 3 * ROUNDS / 4);
  }

  private interface Reading {
    String get() throws IOException;
  }

  private static String outcome(Reading reading) {
    try {
      return reading.get();
    } catch (JsonProcessingException e) {
      return "fails: " + JsonText.complaint(e);
    } catch (IOException | RuntimeException e) {
      return "fails: " + e;
    }
  }

  private String read(JsonParser in) throws IOException {
    List<String> values = new ArrayList<>();
    for (Fields.Cursor cursor = fields.open(in); cursor.next(); ) {
      boolean isText = in.hasToken(JsonToken.VALUE_STRING);
      values.add(cursor.index() + "=" + (isText ? in.getText() : JsonText.visible(in)));
    }
    return values.toString();
  }

  private byte[] body() {
    Stream<String> members =
        NAMES.stream().filter(_ -> random.nextInt(20) > 0).map(name -> json.member(name, value()));
    byte[] body = json.joined("{", members, "}").getBytes(UTF_8);
    return random.nextBoolean() ? body : json.damaged(body);
  }

  /** Long values put the end of the parser's buffer anywhere in the members after them. */
  private String value() {
    return switch (random.nextInt(30)) {
      case 0 -> json.quoted("x".repeat(7800 + random.nextInt(200)) + json.text());
      case 1 -> "7".repeat(995 + random.nextInt(10));
      default -> json.value(1);
    };
  }
}
