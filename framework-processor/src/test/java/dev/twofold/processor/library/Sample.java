package dev.twofold.processor.library;

import dev.twofold.processor.internal.constants.JdkField;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.Charset;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A Java value, and the JavaScript expression that stands for it in a script. */
record Sample(Object value, String script) {
  private static final long MAX_SAFE = (1L << 53) - 1;
  private static final Map<Object, String> NAMES =
      Map.of(
          IsoFields.QUARTER_OF_YEAR,
          "QUARTER_OF_YEAR",
          WeekFields.ISO,
          "ISO",
          WeekFields.ISO.weekOfWeekBasedYear(),
          "WEEK_OF_WEEK_BASED_YEAR",
          WeekFields.ISO.weekBasedYear(),
          "WEEK_BASED_YEAR",
          WeekFields.ISO.dayOfWeek(),
          "DAY_OF_WEEK");

  static Sample of(Object value) {
    return new Sample(value, literal(value));
  }

  /** The value as a constant translator receives it. */
  Object constant() {
    if (value instanceof Locale locale) {
      String name =
          locale.equals(Locale.ROOT) ? "ROOT" : locale.equals(Locale.US) ? "US" : "ENGLISH";
      return new JdkField(Locale.class.getName(), name);
    }
    return value instanceof TextStyle style
        ? new JdkField(TextStyle.class.getName(), style.name())
        : value;
  }

  static String literal(Object value) {
    if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof Long whole) {
      return whole + (whole > MAX_SAFE || whole < -MAX_SAFE ? "n" : "");
    } else if (value instanceof Float || value instanceof Double) {
      return String.valueOf(((Number) value).doubleValue());
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return value.toString();
    } else if (value instanceof BigDecimal decimal) {
      return quote(decimal.scale() < 0 ? decimal.toString() : decimal.toPlainString());
    } else if (value instanceof Enum<?> constant) {
      return quote(constant.name());
    } else if (value instanceof Charset charset) {
      return quote(charset.name());
    } else if (value instanceof MathContext context) {
      return "$mathContext("
          + context.getPrecision()
          + ", "
          + literal(context.getRoundingMode())
          + ")";
    } else if (value instanceof StringBuilder) {
      return "new $StringBuilder(" + quote(value.toString()) + ")";
    } else if (value instanceof List<?> list) {
      return array(list.stream());
    } else if (value instanceof BaseStream<?, ?> stream) {
      return array(StreamSupport.stream(stream.spliterator(), false));
    } else if (value.getClass().isArray()) {
      return array(IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)));
    }
    return quote(NAMES.getOrDefault(value, value.toString()));
  }

  private static String array(Stream<?> elements) {
    return elements.map(Sample::literal).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String quote(String text) {
    return text.chars()
        .mapToObj(c ->
            c >= ' ' && c <= '~' && "\"\\$".indexOf(c) < 0
                ? Character.toString(c)
                : String.format("\\u%04x", c))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
