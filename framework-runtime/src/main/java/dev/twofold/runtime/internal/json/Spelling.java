package dev.twofold.runtime.internal.json;

import static dev.twofold.runtime.internal.json.JsonScanner.word;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A member's name as JSON usually spells it, which can be recognised without being decoded. */
public final class Spelling {
  private static final int TWO_WORDS = 2 * Long.BYTES;

  private final int length;

  // Most names fit two words, and setting up a loop would take longer than comparing those.
  private final long first;
  private final long firstMask;
  private final long second;
  private final long secondMask;
  private final byte[] bytes;

  public Spelling(String name) {
    byte[] escaped = JsonStringEncoder.getInstance().quoteAsUTF8(name);
    length = escaped.length + 2;
    bytes =
        ByteBuffer.allocate(Math.max(length, TWO_WORDS))
            .put((byte) '"')
            .put(escaped)
            .put((byte) '"')
            .array();
    byte[] mask = new byte[bytes.length];
    Arrays.fill(mask, 0, length, (byte) -1);
    first = word(bytes, 0);
    firstMask = word(mask, 0);
    second = word(bytes, Long.BYTES);
    secondMask = word(mask, Long.BYTES);
  }

  /** Returns its number of bytes, with the quotes. */
  public int length() {
    return length;
  }

  /** Returns whether it starts at an index of a text that is padded for {@link JsonScanner}. */
  public boolean isAt(byte[] text, int at) {
    return (word(text, at) & firstMask) == first
        && (word(text, at + Long.BYTES) & secondMask) == second
        && (length <= TWO_WORDS
            || (at + length <= text.length
                && Arrays.equals(text, at, at + length, bytes, 0, length)));
  }
}
