package dev.twofold.runtime.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;

/** Escapes, reversibly, the characters that databases cannot hold: NUL and lone surrogates. */
public final class StoredText {
  /** The order of keys in every store. */
  public static final Comparator<String> ORDER = StoredText::compare;

  private static final char ESCAPE = 0x1A;

  private StoredText() {}

  /** Returns whether a database holds a code point as it is. */
  public static boolean isStorable(int codePoint) {
    return codePoint != 0
        && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
  }

  private static int compare(String left, String right) {
    for (int i = 0;
        i < Math.min(left.length(), right.length())
            && isPlain(left.charAt(i))
            && isPlain(right.charAt(i));
        i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return left.charAt(i) - right.charAt(i);
      }
    }
    return Arrays.compareUnsigned(escape(left).getBytes(UTF_8), escape(right).getBytes(UTF_8));
  }

  public static String escape(String text) {
    if (isPlain(text)) {
      return text;
    }
    StringBuilder escaped = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if (c != ESCAPE && isStorable(c)) {
                escaped.appendCodePoint(c);
              } else {
                escaped.append(ESCAPE).append(HexFormat.of().toHexDigits((char) c));
              }
            });
    return escaped.toString();
  }

  public static String unescape(String stored) {
    StringBuilder text = new StringBuilder();
    int from = 0;
    for (int at; (at = stored.indexOf(ESCAPE, from)) >= 0; from = at + 5) {
      text.append(stored, from, at).append((char) HexFormat.fromHexDigits(stored, at + 1, at + 5));
    }
    return from == 0 ? stored : text.append(stored, from, stored.length()).toString();
  }

  /** Returns, quickly, whether text has no character that needs a closer look. */
  public static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isPlain(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPlain(char c) {
    return c != ESCAPE && isStorable(c);
  }
}
