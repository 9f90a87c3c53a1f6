package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Seeded values for {@link RoundTripTest}, written as state is. Each is now and then extreme. */
final class OddValues {
  private static final List<String> PIECES =
      List.of("a", "Z", " ", "\"", "\\", "\\u0000", "\\N", "\t", "\n", "\r", "\32", "'", "é", "😀");
  private static final List<String> BROKEN = List.of("\0", "\uD83D", "\uDE00");

  private final Random random;

  OddValues(long seed) {
    random = new Random(seed);
  }

  ObjectNode value() {
    ObjectNode value =
        JsonOutput.object()
            .put("text", text())
            .put("tag", rarely() ? letters(2700) : letters(5))
            .put("letter", rarely() ? "\0" : letters(1))
            .put("whole", random.nextInt())
            .put("large", random.nextLong() | Long.MIN_VALUE)
            .put("real", real())
            .put("amount", decimal().toPlainString())
            .put("id", new UUID(random.nextLong(), random.nextLong()).toString())
            .put("at", (rarely() ? Instant.MAX : instant()).toString())
            .put("day", LocalDate.ofInstant(instant(), ZoneOffset.UTC).toString())
            .put("local", OffsetDateTime.ofInstant(instant(), offset()).toString())
            .put("maybe", random.nextBoolean() ? text() : null);
    value.putArray("texts").add(text()).add(text());
    value.putObject("byName").putObject(text().replaceAll("\\p{Cs}", "")).put("note", text());
    return value;
  }

  String key() {
    return "k"
        + text()
        + (random.nextInt(8) == 0 ? letters(1) + "x".repeat(600) + letters(4000) : "");
  }

  /** Changes, inserts or cuts a few bytes. */
  byte[] damage(byte[] json) {
    byte[] damaged = rarely() ? Arrays.copyOf(json, 1 + random.nextInt(json.length)) : json.clone();
    String telling = "{}[]\",:\\-+.eE09nu ";
    for (int i = random.nextInt(3); i >= 0; i--) {
      damaged[random.nextInt(damaged.length)] =
          (byte) (rarely() ? random.nextInt() : telling.charAt(random.nextInt(telling.length())));
    }
    return damaged;
  }

  private boolean rarely() {
    return random.nextInt(50) == 0;
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(6); i > 0; i--) {
      List<String> pieces = rarely() && random.nextBoolean() ? BROKEN : PIECES;
      text.append(pieces.get(random.nextInt(pieces.size())));
    }
    return text.toString();
  }

  private String letters(int count) {
    return new String(random.ints(count, 'a', 'z' + 1).toArray(), 0, count);
  }

  private double real() {
    double value = Double.longBitsToDouble(random.nextLong());
    return Double.isFinite(value) ? value : Double.MIN_VALUE;
  }

  private BigDecimal decimal() {
    return new BigDecimal(new BigInteger(random.nextInt(200), random), random.nextInt(40));
  }

  private Instant instant() {
    long seconds = rarely() ? random.nextLong() >> 22 : random.nextInt();
    return Instant.ofEpochSecond(seconds, random.nextInt(1_000_000_000));
  }

  private ZoneOffset offset() {
    return ZoneOffset.ofHours(rarely() ? 17 : random.nextInt(25) - 12);
  }
}
