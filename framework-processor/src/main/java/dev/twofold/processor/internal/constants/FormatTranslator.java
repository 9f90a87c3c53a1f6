package dev.twofold.processor.internal.constants;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a constant format of {@link String#format} into a template over its arguments. */
public final class FormatTranslator {
  /** What is known of the locale that the JVM formats in. */
  public enum FormatLocale {
    /** The call names {@code Locale.ROOT}, {@code ENGLISH} or {@code US}. */
    ROOT,
    /** The default locale, whichever it is. */
    DEFAULT,
    /** The default locale, on a JVM that makes sure that its digits are 0 to 9. */
    DEFAULT_WITH_ASCII_DIGITS
  }

  private static final Pattern SPECIFIER =
      Pattern.compile("%(?:(\\d+)\\$)?([-#+ 0,(<]*)(\\d+)?(?:\\.(\\d+))?([a-zA-Z%])");
  private static final int DEFAULT_PRECISION = 6;

  private FormatTranslator() {}

  /** Translates a call that names its locale. */
  public static String translate(String format, List<String> argumentTypes) throws Refused {
    return translate(format, argumentTypes, FormatLocale.ROOT);
  }

  /**
   * Returns a template in the tables' syntax. It takes null for any argument of a reference type.
   *
   * @param argumentTypes such as {@code int} and {@code java.math.BigDecimal}
   */
  public static String translate(String format, List<String> argumentTypes, FormatLocale locale)
      throws Refused {
    requireValid(format, argumentTypes);
    StringBuilder template = new StringBuilder("`");
    Matcher found = SPECIFIER.matcher(format);
    int end = 0;
    int next = 0;
    int index = 0;
    while (found.find()) {
      template.append(Literals.escape(format.substring(end, found.start())));
      end = found.end();
      Specifier specifier = Specifier.of(found);
      if (specifier.conversion() == '%') {
        template.append(specifier.formatNull());
        continue;
      }
      if (!found.group(2).contains("<")) {
        index = found.group(1) == null ? next++ : Integer.parseInt(found.group(1)) - 1;
      }
      specifier.requireSameInEveryLocale(locale);
      template.append("${").append(specifier.template(index, argumentTypes.get(index))).append('}');
    }
    return template.append(Literals.escape(format.substring(end))).append('`').toString();
  }

  private static void requireValid(String format, List<String> argumentTypes) throws Refused {
    try {
      var _ =
          String.format(
              Locale.ROOT, format, argumentTypes.stream().map(FormatTranslator::sample).toArray());
    } catch (IllegalFormatException e) {
      throw new Refused(
          "The format does not fit its arguments' declared types, or the script lacks one of its"
              + " conversions ("
              + e
              + "). Use %s, %d, %f, %e, %x, %o, %c or %b, and a DateTimeFormatter for times.");
    }
  }

  private static Object sample(String type) {
    return switch (type) {
      case "byte", "java.lang.Byte" -> (byte) 0;
      case "short", "java.lang.Short" -> (short) 0;
      case "int", "java.lang.Integer" -> 0;
      case "long", "java.lang.Long" -> 0L;
      case "float", "java.lang.Float", "double", "java.lang.Double" -> 0.0;
      case "char", "java.lang.Character" -> ' ';
      case "boolean", "java.lang.Boolean" -> false;
      case "java.math.BigDecimal" -> BigDecimal.ZERO;
      case "java.math.BigInteger" -> BigInteger.ZERO;
      default -> "";
    };
  }

  /** One {@code %…} of a format. An absent width is 0, and an absent precision -1. */
  private record Specifier(String flags, int width, int precision, char conversion) {
    static Specifier of(Matcher found) {
      return new Specifier(
          found.group(2).replace("<", ""),
          Integer.parseInt(Objects.requireNonNullElse(found.group(3), "0")),
          Integer.parseInt(Objects.requireNonNullElse(found.group(4), "-1")),
          found.group(5).charAt(0));
    }

    void requireSameInEveryLocale(FormatLocale locale) throws Refused {
      if (conversion == 'n') {
        throw new Refused("%n depends on the operating system. Write \\n.");
      }
      boolean varies =
          switch (conversion) {
            case 'd' -> locale == FormatLocale.DEFAULT || flags.contains(",");
            case 'f', 'e', 'E', 'S', 'C' -> true;
            default -> false;
          };
      if (varies && locale != FormatLocale.ROOT) {
        throw new Refused(
            this + " depends on the default locale. Write String.format(Locale.ROOT, ...).");
      }
    }

    String template(int index, String type) throws Refused {
      String value = "{" + index + "}";
      String text = justify(upperCase(convert(index, value, sample(type))));
      boolean printsNullAlready = Character.toLowerCase(conversion) == 's';
      return type.contains(".") && !printsNullAlready
          ? value + " === null ? " + Literals.string(formatNull()) + " : " + text
          : text;
    }

    String formatNull() {
      return String.format(Locale.ROOT, toString(), new Object[] {null});
    }

    private String convert(int index, String value, Object sample) throws Refused {
      return switch (Character.toLowerCase(conversion)) {
        case 's' -> truncate("{" + index + ":text}");
        case 'b' -> truncate("(" + value + " === false ? \"false\" : \"true\")");
        case 'c' -> sample instanceof Character ? value : "$formatCodePoint(" + value + ")";
        case 'd' ->
            flags.equals("0")
                ? "$padZeros(" + value + ", " + width + ")"
                : signed("`${" + value + "}`");
        case 'x' -> unsigned(value, sample, 16, "0x");
        case 'o' -> unsigned(value, sample, 8, "0");
        case 'f' -> signed(fraction("Fixed", value, sample));
        case 'e' -> {
          if (sample instanceof BigDecimal) {
            throw new Refused(
                "The script has no " + this + " for a BigDecimal. Pass its doubleValue().");
          }
          yield signed(fraction("Scientific", value, sample));
        }
        default ->
            throw new Refused(
                "The script has no " + this + ". Use %s, %d, %f, %e, %x, %o, %c or %b.");
      };
    }

    private String fraction(String style, String value, Object sample) throws Refused {
      if (flags.contains("#")) {
        throw new Refused("The script has no " + this + ". Leave out the #.");
      }
      return "$format"
          + style
          + (sample instanceof BigDecimal ? "Decimal(" : "Double(")
          + value
          + ", "
          + (precision < 0 ? DEFAULT_PRECISION : precision)
          + ")";
    }

    private String signed(String digits) {
      String numberFlags = flags.replace("-", "");
      return numberFlags.isEmpty()
          ? digits
          : "$formatNumber(" + digits + ", \"" + numberFlags + "\", " + width + ")";
    }

    private String unsigned(String value, Object sample, int radix, String radixPrefix)
        throws Refused {
      if (sample instanceof BigInteger) {
        throw new Refused("The script has no " + this + " for a BigInteger. Use toString(radix).");
      }
      int bits =
          sample instanceof Long
              ? Long.SIZE
              : sample instanceof Integer
                  ? Integer.SIZE
                  : sample instanceof Short ? Short.SIZE : Byte.SIZE;
      String prefix = flags.contains("#") ? radixPrefix : "";
      String digits = "$unsignedText(" + value + ", " + bits + ", " + radix + ")";
      if (flags.contains("0")) {
        digits += ".padStart(" + (width - prefix.length()) + ", \"0\")";
      }
      return prefix.isEmpty() ? digits : "`" + prefix + "${" + digits + "}`";
    }

    private String truncate(String text) {
      return precision < 0 ? text : text + ".slice(0, " + precision + ")";
    }

    private String upperCase(String text) {
      return switch (conversion) {
        case 'S', 'C' -> "$upperCase(" + text + ", {:upperCase})";
        case 'X', 'B', 'E' -> "$asciiUpperCase(" + text + ")";
        default -> text;
      };
    }

    private String justify(String text) {
      return width == 0 || (conversion == 'd' && flags.equals("0"))
          ? text
          : text + (flags.contains("-") ? ".padEnd(" : ".padStart(") + width + ")";
    }

    @Override
    public String toString() {
      return "%"
          + flags
          + (width == 0 ? "" : String.valueOf(width))
          + (precision < 0 ? "" : "." + precision)
          + conversion;
    }
  }
}
