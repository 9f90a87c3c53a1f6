package dev.twofold.processor.internal.constants;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The translators that library tables name in placeholders such as {@code {0:regex}}. */
public final class ConstantTranslators {
  private static final Map<String, String> TABLES = new ConcurrentHashMap<>();

  private ConstantTranslators() {}

  public static ConstantTranslator named(String name) {
    return switch (name) {
      case "regex" ->
          arguments ->
              RegexTranslator.pattern(
                  (String) arguments.get(0), arguments.size() > 1 ? (Integer) arguments.get(1) : 0);
      case "splitter" -> arguments -> RegexTranslator.splitter((String) arguments.get(0));
      case "timePattern" -> TimePatternTranslator::translate;
      case "zone" -> TimeConstants::zone;
      case "monthNames" ->
          arguments -> TimeConstants.displayNames(Month.values(), Month::getDisplayName, arguments);
      case "weekdayNames" ->
          arguments ->
              TimeConstants.displayNames(DayOfWeek.values(), DayOfWeek::getDisplayName, arguments);
      case "exponent" -> arguments -> wholeExponent(((Number) arguments.get(0)).doubleValue());
      case "letter" -> once(name, () -> CodePointSet.where(Character::isLetter).toTester());
      case "alphabetic" -> once(name, () -> CodePointSet.where(Character::isAlphabetic).toTester());
      case "digit" -> once(name, () -> CodePointSet.where(Character::isDigit).toTester());
      case "upperCaseLetter" ->
          once(name, () -> CodePointSet.where(Character::isUpperCase).toTester());
      case "lowerCaseLetter" ->
          once(name, () -> CodePointSet.where(Character::isLowerCase).toTester());
      case "upperCase" -> once(name, CaseTables::upperCase);
      case "lowerCase" -> once(name, CaseTables::lowerCase);
      case "foldedCase" -> once(name, CaseTables::foldedCase);
      case "space" -> once(name, () -> CodePointSet.where(Character::isSpaceChar).toTester());
      default -> throw new IllegalArgumentException("No constant translator is named " + name);
    };
  }

  /** A table takes a pass over all of Unicode, and is the same for every call. */
  private static ConstantTranslator once(String name, Supplier<String> table) {
    return _ -> TABLES.computeIfAbsent(name, _ -> table.get());
  }

  private static String wholeExponent(double exponent) throws Refused {
    if (exponent != Math.rint(exponent)) {
      throw new Refused(
          "The last digit of such a power differs between the JVM and the engine. Use Math.sqrt"
              + " or BigDecimal.pow, or set targets = Target.JVM.");
    }
    return String.valueOf(exponent);
  }
}
