package dev.twofold.runtime.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;

/** Text as databases can hold it. NUL and lone surrogates are escaped, reversibly. */
public final class StoredText {
  /** The order of keys in every store. */
  public static final Comparator<String> ORDER = StoredText::compare;

  private static final char ESCAPE = 0x1A;

  /** At five bytes for an escaped character, this and a digest fit a PostgreSQL index. */
  private static final int KEY_PREFIX = 500;

  private StoredText() {}

  /** Returns whether a database holds a code point as it is. */
  public static boolean isStorable(int codePoint) {
    return codePoint != 0
        && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
  }

  /** Returns whether a database holds text as it is. */
  public static boolean isStorable(String text) {
    return isPlain(text) || text.codePoints().allMatch(StoredText::isStorable);
  }

  /** Returns whether a key is too long to be its own entry in an index. */
  public static boolean isLongKey(String key) {
    return key.length() > KEY_PREFIX;
  }

  /** Returns what an index holds for a key: all of it, or its start and a digest. */
  public static String key(String key) {
    if (!isLongKey(key)) {
      return escape(key);
    }
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(escape(key).getBytes(UTF_8));
      return escape(key.substring(0, KEY_PREFIX)) + ESCAPE + "#" + HexFormat.of().formatHex(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns keys in their {@link #ORDER}, which for most is the much quicker order of strings. */
  static List<String> sorted(Collection<String> keys) {
    String[] sorted = keys.toArray(String[]::new);
    if (Arrays.stream(sorted).allMatch(key -> !isLongKey(key) && isPlain(key))) {
      Arrays.sort(sorted);
    } else {
      Arrays.sort(sorted, ORDER);
    }
    return Arrays.asList(sorted);
  }

  private static int compare(String left, String right) {
    for (int i = 0;
        i < Math.min(KEY_PREFIX, Math.min(left.length(), right.length()))
            && isPlain(left.charAt(i))
            && isPlain(right.charAt(i));
        i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return left.charAt(i) - right.charAt(i);
      }
    }
    return Arrays.compareUnsigned(key(left).getBytes(UTF_8), key(right).getBytes(UTF_8));
  }

  public static String escape(String text) {
    if (isPlain(text)) {
      return text;
    }
    StringBuilder escaped = new StringBuilder();
    text.codePoints()
        .forEach(c -> {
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
  private static boolean isPlain(String text) {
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
