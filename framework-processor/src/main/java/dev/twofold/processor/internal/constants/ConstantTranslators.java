package dev.twofold.processor.internal.constants;

/** The translators that library tables name in placeholders such as {@code {0:regex}}. */
public final class ConstantTranslators {
  private ConstantTranslators() {}

  public static ConstantTranslator named(String name) {
    return switch (name) {
      case "letter" -> arguments -> CodePointSet.where(Character::isLetter).toTester();
      case "alphabetic" -> arguments -> CodePointSet.where(Character::isAlphabetic).toTester();
      case "digit" -> arguments -> CodePointSet.where(Character::isDigit).toTester();
      case "upperCaseLetter" -> arguments -> CodePointSet.where(Character::isUpperCase).toTester();
      case "lowerCaseLetter" -> arguments -> CodePointSet.where(Character::isLowerCase).toTester();
      case "upperCase" -> arguments -> CaseTables.upperCase();
      case "lowerCase" -> arguments -> CaseTables.lowerCase();
      default -> throw new IllegalArgumentException("No constant translator is named " + name);
    };
  }
}
