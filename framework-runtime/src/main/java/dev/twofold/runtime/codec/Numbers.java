package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Numbers as text. A JSON number and the string of its digits read alike. */
final class Numbers {
  /** The most characters, and the largest scale, of a number in an event. */
  static final int MAX_DIGITS = 1000;

  /** The most digits of a number in state, where arithmetic can make it grow. */
  static final int MAX_STORED_DIGITS = 100_000;

  private Numbers() {}

  static BigDecimal decimal(String text, int maxDigits) {
    checkSyntax(text, maxDigits, "a number");
    BigDecimal value;
    try {
      value = new BigDecimal(text);
    } catch (NumberFormatException _) {
      throw BadValue.mismatch(text, "a number");
    }
    if (Math.abs((long) value.scale()) > maxDigits) {
      throw tooLong(text, maxDigits);
    }
    // State cannot keep a negative scale, so 1e3 is 1000 from the start.
    return value.scale() < 0 ? value.setScale(0) : value;
  }

  static BigInteger integer(String text, int maxDigits) {
    try {
      return decimal(text, maxDigits).toBigIntegerExact();
    } catch (ArithmeticException _) {
      throw BadValue.mismatch(text, "a whole number");
    }
  }

  static long whole(String text, long min, long max, String expected) {
    try {
      long value = decimal(text, MAX_DIGITS).longValueExact();
      if (value >= min && value <= max) {
        return value;
      }
    } catch (ArithmeticException | BadValue _) {
      throw BadValue.mismatch(text, expected);
    }
    throw BadValue.mismatch(text, expected);
  }

  static double real(String text) {
    checkSyntax(text, MAX_DIGITS, "a double");
    try {
      double value = Double.parseDouble(text);
      if (Double.isFinite(value)) {
        return value;
      }
    } catch (NumberFormatException _) {
      throw BadValue.mismatch(text, "a double");
    }
    throw BadValue.mismatch(text, "a double");
  }

  static float narrow(double value) {
    if (Float.isInfinite((float) value)) {
      throw BadValue.mismatch(Double.toString(value), "a float");
    }
    return (float) value;
  }

  /** Gives the shortest digits, and zero without a sign. */
  static String text(double value) {
    checkFinite(value);
    return NumberOutput.toString(value + 0.0, true);
  }

  static String text(float value) {
    checkFinite(value);
    return NumberOutput.toString(value + 0.0f, true);
  }

  static String text(BigDecimal value) {
    long scale = value.scale();
    // Two characters are left for the sign and the point.
    if (Math.max(value.precision() - scale, 1) + Math.max(scale, 0) > MAX_STORED_DIGITS - 2) {
      throw new BadValue("has more than the limit of " + MAX_STORED_DIGITS + " digits");
    }
    return value.toPlainString();
  }

  private static void checkFinite(double value) {
    if (!Double.isFinite(value)) {
      throw new BadValue("is " + value + ", which JSON cannot hold");
    }
  }

  /** Rules out what only the JDK's parsers take: other scripts' digits, hex, blanks and "NaN". */
  private static void checkSyntax(String text, int maxDigits, String expected) {
    if (text.length() > maxDigits) {
      throw tooLong(text, maxDigits);
    }
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E') {
        throw BadValue.mismatch(text, expected);
      }
    }
  }

  private static BadValue tooLong(String text, int maxDigits) {
    return new BadValue(
        "is "
            + BadValue.quote(text)
            + ", which has more than the limit of "
            + maxDigits
            + " digits");
  }
}
