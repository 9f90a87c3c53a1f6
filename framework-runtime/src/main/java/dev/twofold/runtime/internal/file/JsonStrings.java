package dev.twofold.runtime.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.runtime.internal.json.JsonScanner;
import dev.twofold.runtime.internal.json.ValueReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Gives the content of strings that {@link JsonScanner} has passed. Ranges include the quotes. */
final class JsonStrings {
  private static final int NAME_BITS = 10;
  private static final int MAX_NAME_BYTES = 200;

  private final ValueReader reader = new ValueReader();
  private final byte[][] spellings = new byte[1 << NAME_BITS][0];
  private final String[] names = new String[1 << NAME_BITS];
  private byte[] unescaped = {};

  String text(byte[] json, int from, int to) {
    if (JsonScanner.plain(json, from + 1) == to - 1) {
      return new String(json, from + 1, to - from - 2, ISO_8859_1);
    }
    try {
      return reader.read(Arrays.copyOfRange(json, from, to), JsonParser::getText);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a text that recurs, as the very object that the same literal is in Java. */
  String name(byte[] json, int from, int to) {
    int length = to - from;
    int sample = length + (json[from + 1] << 8) + (json[from + length / 2] << 16);
    int slot = ((sample + (json[to - 2] << 24)) * 0x9E3779B9) >>> (Integer.SIZE - NAME_BITS);
    byte[] known = spellings[slot];
    if (!Arrays.equals(known, 0, known.length, json, from, to)) {
      if (length > MAX_NAME_BYTES || known.length > 0) {
        return text(json, from, to);
      }
      spellings[slot] = Arrays.copyOfRange(json, from, to);
      names[slot] = text(json, from, to).intern();
    }
    return names[slot];
  }

  /** Returns a body that is given as a string, in which the only escapes are usually quotes. */
  byte[] bytes(byte[] json, int from, int to) {
    if (unescaped.length < to - from) {
      unescaped = new byte[to - from];
    }
    byte[] bytes = unescaped;
    int length = 0;
    for (int at = from + 1; at < to - 1; at++) {
      byte next = json[at];
      if (next == '\\') {
        next = json[++at];
        if (next != '"' && next != '\\') {
          return encode(text(json, from, to));
        }
      }
      bytes[length++] = next;
    }
    return Arrays.copyOf(bytes, length);
  }

  /** UTF-8 cannot hold half of a surrogate pair, but the body's own JSON can, as an escape. */
  private static byte[] encode(String text) {
    StringBuilder whole = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
        whole.append("\\u").append(Integer.toHexString(c));
      } else {
        whole.appendCodePoint(c);
      }
    }
    return whole.toString().getBytes(UTF_8);
  }
}
