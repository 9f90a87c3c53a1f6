package dev.twofold.processor.internal.constants;

import java.time.DayOfWeek;
import java.time.Month;

/** The translators that library tables name in placeholders such as {@code {0:regex}}. */
public final class ConstantTranslators {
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
      case "letter" -> arguments -> CodePointSet.where(Character::isLetter).toTester();
      case "alphabetic" -> arguments -> CodePointSet.where(Character::isAlphabetic).toTester();
      case "digit" -> arguments -> CodePointSet.where(Character::isDigit).toTester();
      case "upperCaseLetter" -> arguments -> CodePointSet.where(Character::isUpperCase).toTester();
      case "lowerCaseLetter" -> arguments -> CodePointSet.where(Character::isLowerCase).toTester();
      case "upperCase" -> arguments -> CaseTables.upperCase();
      case "lowerCase" -> arguments -> CaseTables.lowerCase();
      case "foldedCase" -> arguments -> CaseTables.foldedCase();
      case "space" -> arguments -> CodePointSet.where(Character::isSpaceChar).toTester();
      default -> throw new IllegalArgumentException("No constant translator is named " + name);
    };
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
