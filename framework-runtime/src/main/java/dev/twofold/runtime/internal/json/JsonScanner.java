package dev.twofold.runtime.internal.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Finds where JSON values end in UTF-8, and whether they are well formed, without decoding them. A
 * parser would do as much work on each body as its decoder does later, on one thread and for
 * unhandled events too.
 *
 * <p>Each method takes an index and returns the one after what it passed. The text must be followed
 * by {@link #PADDING} zeros, which no value can contain, so no loop looks for the end.
 */
public final class JsonScanner {
  public static final int PADDING = 2 * Long.BYTES;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  private static final long TRUE = word("true");
  private static final long FALSE = word("false");
  private static final long NULL = word("null");

  /** The text is not JSON at an index, or ends there. */
  public static final class Stop extends Exception {
    private static final long serialVersionUID = 1;
    public final int at;

    Stop(int at) {
      super(null, null, false, false);
      this.at = at;
    }
  }

  /** The byte that will close each object or array around the innermost. */
  private final byte[] closers =
      new byte[JsonText.FACTORY.streamReadConstraints().getMaxNestingDepth()];

  public static int space(byte[] text, int at) {
    return text[at] > ' ' ? at : someSpace(text, at);
  }

  private static int someSpace(byte[] text, int at) {
    while (isSpace(text[at])) {
      at++;
    }
    return at;
  }

  static boolean isSpace(byte next) {
    return next == ' ' || next == '\n' || next == '\r' || next == '\t';
  }

  public static int expect(byte[] text, int at, char expected) throws Stop {
    if (text[at] != expected) {
      throw new Stop(at);
    }
    return at + 1;
  }

  /** Passes a colon and the space around it. */
  public static int colon(byte[] text, int at) throws Stop {
    return space(text, text[at] == ':' ? at + 1 : expect(text, someSpace(text, at), ':'));
  }

  public int value(byte[] text, int at) throws Stop {
    return text[at] == '{' || text[at] == '[' ? container(text, at) : scalar(text, at);
  }

  private int container(byte[] text, int at) throws Stop {
    int depth = 0;
    byte closer = 0;
    while (true) {
      if (closer == '}') {
        at = colon(text, string(text, at));
      }
      byte first = text[at];
      if (first != '{' && first != '[') {
        at = scalar(text, at);
      } else if (depth == closers.length) {
        throw new Stop(at);
      } else {
        closers[depth++] = closer;
        closer = (byte) (first == '{' ? '}' : ']');
        at = space(text, at + 1);
        if (text[at] != closer) {
          continue;
        }
      }
      while (text[at] != ',') {
        if (text[at] == closer) {
          closer = closers[--depth];
          at++;
          if (depth == 0) {
            return at;
          }
        } else if (isSpace(text[at])) {
          at++;
        } else {
          throw new Stop(at);
        }
      }
      at = space(text, at + 1);
    }
  }

  static int scalar(byte[] text, int at) throws Stop {
    byte first = text[at];
    return first == '"'
        ? afterQuote(text, at + 1)
        : first > '9' ? literal(text, at) : number(text, at);
  }

  public static int string(byte[] text, int at) throws Stop {
    return afterQuote(text, expect(text, at, '"'));
  }

  private static int afterQuote(byte[] text, int at) throws Stop {
    at = plain(text, at);
    return text[at] == '"' ? at + 1 : restOfString(text, at);
  }

  private static int restOfString(byte[] text, int at) throws Stop {
    while (text[at] != '"') {
      at = plain(text, text[at] == '\\' ? escape(text, at + 1) : character(text, at));
    }
    return at + 1;
  }

  /** Passes printable ASCII other than quotes and backslashes, eight bytes at a time. */
  public static int plain(byte[] text, int at) {
    for (; ; at += Long.BYTES) {
      long bytes = word(text, at);
      // A subtraction sets the high bit of the first byte that is too small for it.
      long quotes = (bytes ^ (EACH_BYTE * '"')) - EACH_BYTE;
      long backslashes = (bytes ^ (EACH_BYTE * '\\')) - EACH_BYTE;
      long controls = bytes - EACH_BYTE * ' ';
      long others = (quotes | backslashes | controls | bytes) & (EACH_BYTE << 7);
      if (others != 0) {
        return at + (Long.numberOfTrailingZeros(others) >> 3);
      }
    }
  }

  /** Returns eight bytes, of which the first is the lowest. */
  static long word(byte[] text, int at) {
    return (long) WORDS.get(text, at);
  }

  private static long word(String ascii) {
    return word(Arrays.copyOf(ascii.getBytes(US_ASCII), Long.BYTES), 0);
  }

  private static int escape(byte[] text, int at) throws Stop {
    return switch (text[at]) {
      case '"', '\\', '/', 'b', 'f', 'n', 'r', 't' -> at + 1;
      case 'u' -> {
        for (int digit = at + 1; digit < at + 5; digit++) {
          if (!HexFormat.isHexDigit(text[digit])) {
            throw new Stop(digit);
          }
        }
        yield at + 5;
      }
      default -> throw new Stop(at);
    };
  }

  /** Passes a character beyond ASCII, by table 3-7 of the Unicode standard. */
  private static int character(byte[] text, int at) throws Stop {
    int lead = Byte.toUnsignedInt(text[at]);
    if (lead < 0xC2 || lead > 0xF4) {
      throw new Stop(at);
    }
    int end = at + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
    int min = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int max = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (at++; at < end; at++, min = 0x80, max = 0xBF) {
      int next = Byte.toUnsignedInt(text[at]);
      if (next < min || next > max) {
        throw new Stop(at);
      }
    }
    return end;
  }

  private static int literal(byte[] text, int at) throws Stop {
    byte first = text[at];
    long literal = first == 'f' ? FALSE : first == 't' ? TRUE : NULL;
    int length = first == 'f' ? "false".length() : "true".length();
    int agreeing = Long.numberOfTrailingZeros(word(text, at) ^ literal) >> 3;
    if (agreeing < length) {
      throw new Stop(at + agreeing);
    }
    return at + length;
  }

  private static int number(byte[] text, int at) throws Stop {
    at += text[at] == '-' ? 1 : 0;
    at = text[at] == '0' ? at + 1 : digits(text, at);
    if (text[at] == '.') {
      at = digits(text, at + 1);
    }
    if (text[at] == 'e' || text[at] == 'E') {
      at = digits(text, at + (text[at + 1] == '+' || text[at + 1] == '-' ? 2 : 1));
    }
    return at;
  }

  private static int digits(byte[] text, int from) throws Stop {
    int at = from;
    while (text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    if (at == from) {
      throw new Stop(at);
    }
    return at;
  }
}
