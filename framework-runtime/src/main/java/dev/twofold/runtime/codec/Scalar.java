package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.twofold.runtime.spi.Decoder;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a type whose JSON is one number, string or boolean. It is a record so that the
 * JIT compiler can inline the functions of a constant.
 *
 * @param <T> the type
 */
public record Scalar<T>(
    Decoder<T> decoder,
    Encoder<T> encoder,
    Function<String, T> parser,
    Function<T, String> printer) {

  /** Reads a value or null. */
  public @Nullable T read(JsonParser json) throws IOException {
    return json.currentToken() == JsonToken.VALUE_NULL ? null : decoder.read(json);
  }

  /** Writes a value or null. */
  public void write(@Nullable T value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
    } else {
      encoder.write(value, json);
    }
  }

  /** Reads a map's key. */
  public T parse(String text) {
    return parser.apply(text);
  }

  /** Returns the text of a map's key or a partition's, or null for null. */
  public @Nullable String print(@Nullable T value) {
    return value == null ? null : printer.apply(value);
  }

  /** Returns the scalar of a type that is written as a string. */
  static <T> Scalar<T> ofText(
      String expected, Function<String, T> parse, Function<T, String> print) {
    Function<String, T> checked =
        text -> {
          try {
            return parse.apply(text);
          } catch (BadValue e) {
            throw e;
          } catch (IllegalArgumentException | DateTimeException | ArithmeticException _) {
            throw BadValue.mismatch(text, expected);
          }
        };
    return new Scalar<>(
        json -> checked.apply(Read.text(json, expected)),
        (value, json) -> json.writeString(print.apply(value)),
        checked,
        print);
  }
}
