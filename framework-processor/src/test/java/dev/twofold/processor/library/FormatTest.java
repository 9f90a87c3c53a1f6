package dev.twofold.processor.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.processor.internal.constants.FormatTranslator;
import dev.twofold.processor.internal.constants.FormatTranslator.FormatLocale;
import dev.twofold.processor.internal.constants.Refused;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FormatTest {
  private static final List<Class<?>> WHOLE =
      List.of(int.class, long.class, Long.class, byte.class, Short.class);
  private static final Map<String, List<Class<?>>> TYPES_BY_FORMATS =
      new TreeMap<>(
          Map.of(
              "%d %5d %-5d| %05d %+d %,d %(d %(,012d %_d %-+8d|",
                  List.of(int.class, Long.class, BigInteger.class),
              "%x %X %08x %#x %#010X %-6x| %o %#o", WHOLE,
              "%f %.0f %.2f %,.2f %10.3f %-10.1f| %+09.2f %(,.2f %_f",
                  List.of(double.class, Float.class, BigDecimal.class),
              "%e %.0e %.2E %+012.3e", List.of(Double.class),
              "%s %S %10s %-10s| %.3s %8.2S",
                  List.of(String.class, double.class, BigDecimal.class, Long.class),
              "%b %B %6b %.2b", List.of(Boolean.class, String.class, int.class),
              "%c %C %3c", List.of(char.class, Character.class, int.class),
              "%2$s%1$s%<s%s%s 100%%`${0}{1}\\@x\"%5%", List.of(String.class)));

  @ParameterizedTest
  @EnumSource
  void givesTheTextOfStringFormat(Engine engine) throws Exception {
    Comparison comparison = new Comparison();
    Samples samples = new Samples(Comparison.SEED);
    for (var entry : TYPES_BY_FORMATS.entrySet()) {
      for (String word : entry.getKey().split(" ", -1)) {
        for (Class<?> type : entry.getValue()) {
          addCalls(comparison, samples, word.replace('_', ' '), type);
        }
      }
    }
    comparison.assertSameOn(engine);
  }

  private static void addCalls(Comparison comparison, Samples samples, String format, Class<?> type)
      throws Refused {
    String template = FormatTranslator.translate(format, List.of(type.getName(), type.getName()));
    for (int i = 0; i < Comparison.SAMPLES; i++) {
      samples.startCall(false);
      List<Sample> arguments = new ArrayList<>();
      arguments.add(
          !type.isPrimitive() && samples.oneIn(10) ? Sample.of(null) : samples.next(type));
      arguments.add(samples.next(type));
      comparison.add(
          format + " " + type.getSimpleName(),
          Templates.expand(template, arguments),
          Sample.of(null),
          arguments,
          () ->
              String.format(Locale.ROOT, format, arguments.stream().map(Sample::value).toArray()));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "%.2f, double, DEFAULT_WITH_ASCII_DIGITS, Locale.ROOT",
    "'%,d', int, DEFAULT_WITH_ASCII_DIGITS, Locale.ROOT",
    "%S, java.lang.String, DEFAULT_WITH_ASCII_DIGITS, Locale.ROOT",
    "%d, int, DEFAULT, Locale.ROOT",
    "%s%n, int, ROOT, operating system",
    "%d, java.lang.String, ROOT, IllegalFormatConversionException",
    "%s %s, int, ROOT, MissingFormatArgumentException",
    "%tF, long, ROOT, has no %t",
    "%g, double, ROOT, has no %g",
  })
  void refusesWhatCouldDiffer(String format, String type, FormatLocale locale, String reason) {
    assertThatThrownBy(() -> FormatTranslator.translate(format, List.of(type), locale))
        .isInstanceOf(Refused.class)
        .hasMessageContaining(reason);
  }

  @Test
  void plainConversionsNeedNoLocale() throws Refused {
    assertThat(FormatTranslator.translate("%s-%s", List.of("int", "long"), FormatLocale.DEFAULT))
        .isEqualTo("`${{0:text}}-${{1:text}}`");
  }
}
