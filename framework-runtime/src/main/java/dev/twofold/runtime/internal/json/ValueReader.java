package dev.twofold.runtime.internal.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.runtime.spi.Decoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes many JSON values with one parser, since creating a parser costs as much as reading a
 * small value. The parser is fed one value at a time, so a malformed one cannot reach the next.
 */
public final class ValueReader {
  /** Spaces after each value: they end a bare number, and keep Jackson on its fast paths. */
  private static final int SPACES = 16;

  /** The spaces, and then the scanner's zeros. */
  private static final byte[] TAIL =
      Arrays.copyOf(" ".repeat(SPACES).getBytes(US_ASCII), SPACES + JsonScanner.PADDING);

  private final Input input = new Input();
  private final Leftover leftover = new Leftover();
  private @Nullable JsonParser idle;

  /** Decodes exactly one value. */
  public <T extends @Nullable Object> T read(byte[] value, Decoder<T> decoder) throws IOException {
    input.value = value;
    input.offset = 0;
    // A parser that fails is in no state to go on, so it is only put back after a success.
    JsonParser json = idle == null ? SkimmingParser.of(input) : idle;
    idle = null;
    if (json.nextToken() == null) {
      throw new JsonParseException(json, "Expected a JSON value, but found only white space");
    }
    T decoded = decoder.read(json);
    int unread = json.releaseBuffered(leftover) + value.length + SPACES - input.offset;
    for (int i = value.length + SPACES - unread; i < value.length; i++) {
      if (!JsonScanner.isSpace(value[i])) {
        throw new JsonParseException(json, "Unexpected text after the JSON value");
      }
    }
    if (json.getParsingContext().inRoot()) {
      idle = json;
    }
    return decoded;
  }

  private static final class Input extends InputStream {
    byte[] value = {};
    int offset;

    @Override
    public int read(byte[] buffer, int start, int room) {
      int count = Math.min(room - JsonScanner.PADDING, value.length + SPACES - offset);
      if (count <= 0) {
        return -1;
      }
      int copied = Math.clamp(value.length - offset, 0, count);
      int spaces = count - copied;
      System.arraycopy(value, Math.min(offset, value.length), buffer, start, copied);
      System.arraycopy(TAIL, SPACES - spaces, buffer, start + copied, spaces + JsonScanner.PADDING);
      offset += count;
      return count;
    }

    @Override
    public int read() {
      byte[] one = new byte[1 + JsonScanner.PADDING];
      return read(one, 0, one.length) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }
  }

  private static final class Leftover extends OutputStream {
    @Override
    public void write(byte[] bytes, int start, int count) {}

    @Override
    public void write(int oneByte) {}
  }
}
