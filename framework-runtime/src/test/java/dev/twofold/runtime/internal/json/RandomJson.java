package dev.twofold.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells random JSON in the many ways that the grammar allows, and damages it. */
public final class RandomJson {
  private static final byte[] TROUBLE = "{}[]\",:\\u0-.eE+tn \n\t\0".getBytes(UTF_8);

  private final Random random;

  public RandomJson(Random random) {
    this.random = random;
  }

  public byte[] damaged(byte[] bytes) {
    int at = random.nextInt(bytes.length);
    if (random.nextInt(5) == 0) {
      return Arrays.copyOf(bytes, at);
    }
    bytes[at] =
        random.nextBoolean() ? TROUBLE[random.nextInt(TROUBLE.length)] : (byte) random.nextInt();
    return bytes;
  }

  public String value(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 5)) {
      case 0 -> quoted(text());
      case 1 -> pick("", "-") + pick("0", "7", "120") + pick("", ".50") + pick("", "e3", "E-02");
      case 2 -> pick("true", "false", "null");
      case 3 -> joined("[", some(() -> value(depth - 1)), "]");
      default -> object(depth);
    };
  }

  public String object(int depth) {
    return joined("{", some(() -> member(text(), value(depth - 1))), "}");
  }

  public String member(String name, String value) {
    return quoted(name) + space() + ":" + space() + value;
  }

  public String joined(String open, Stream<String> parts, String close) {
    return parts.collect(
        Collectors.joining(space() + "," + space(), open + space(), space() + close));
  }

  public String space() {
    return pick("", "", "", " ", "\r\n\t");
  }

  public String text() {
    return some(() -> pick("a", "plain text", "é", "€", "😀", "\"", "\\", "\n", "\0", "}", "/"))
        .collect(Collectors.joining());
  }

  public String quoted(String text) {
    boolean escapesAll = random.nextInt(8) == 0;
    return text.chars()
        .mapToObj(c ->
            escapesAll || c < ' '
                ? "\\u%04x".formatted(c)
                : (c == '"' || c == '\\' ? "\\" : "") + (char) c)
        .collect(Collectors.joining("", "\"", "\""));
  }

  public <T> Stream<T> some(Supplier<T> element) {
    return Stream.generate(element).limit(random.nextInt(4));
  }

  @SafeVarargs
  public final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
