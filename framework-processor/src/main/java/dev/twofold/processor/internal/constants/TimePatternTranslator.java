package dev.twofold.processor.internal.constants;

import static java.util.stream.Collectors.joining;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the pattern of {@link DateTimeFormatter#ofPattern} into a call of {@code $formatter}. */
final class TimePatternTranslator {
  /**
   * One field or literal of a pattern.
   *
   * @param needs the part that the printed value must have, as {@code $partsOf} spells it
   * @param print a piece of a template literal over {@code text}
   * @param syntax a piece of a regular expression, or null if the script cannot parse the field
   * @param resolvesAs a letter that stands for what parsing the field gives
   */
  private record Piece(String needs, String print, @Nullable String syntax, String resolvesAs) {
    boolean hasVariableWidth() {
      return syntax != null && syntax.contains(VARIABLE_DIGITS);
    }
  }

  private static final Pattern TOKEN =
      Pattern.compile("([A-Za-z])\\1*|'((?:[^']|'')*)'|.", Pattern.DOTALL);
  private static final String VARIABLE_DIGITS = "[0-9]{1,19}";
  private static final Set<String> RESOLVABLE_DATES = Set.of("", "y", "yM", "yMd");
  private static final Set<String> RESOLVABLE_TIMES =
      Set.of("", "H", "Hm", "Hms", "HmsS", "ha", "ham", "hams", "hamsS");
  private static final LocalDateTime A_MONDAY = LocalDateTime.of(2024, 1, 1, 0, 0);

  private final @Nullable Locale locale;
  private String monthNames = "null";

  private TimePatternTranslator(@Nullable Locale locale) {
    this.locale = locale;
  }

  /** Takes a pattern and, optionally, a locale. */
  static String translate(List<Object> arguments) throws Refused {
    Locale locale = arguments.size() > 1 ? TimeConstants.locale(arguments.get(1)) : null;
    try {
      var _ = DateTimeFormatter.ofPattern((String) arguments.get(0), Locale.ROOT);
    } catch (IllegalArgumentException e) {
      throw new Refused("The pattern is not valid, so the call always throws: " + e.getMessage());
    }
    return new TimePatternTranslator(locale).formatter((String) arguments.get(0));
  }

  private String formatter(String pattern) throws Refused {
    List<Piece> pieces = new ArrayList<>();
    Matcher token = TOKEN.matcher(pattern);
    while (token.find()) {
      pieces.add(token.group(1) == null ? literal(token) : field(token.group()));
    }
    return "$formatter(\""
        + pieces.stream().map(Piece::needs).distinct().collect(joining())
        + "\", (text) => `"
        + pieces.stream().map(Piece::print).collect(joining())
        + "`, "
        + (canParse(pieces)
            ? pieces.stream().map(Piece::syntax).collect(joining("", "/^", RegexParser.END + "/"))
            : "null")
        + ", false, "
        + monthNames
        + ")";
  }

  /** Parsing needs each field once, in a combination that makes a date or a time. */
  private static boolean canParse(List<Piece> pieces) {
    String fields = pieces.stream().map(Piece::resolvesAs).collect(joining());
    String date = only("yMd", fields);
    String time = only("HhamsS", fields);
    String offset = only("X", fields);
    boolean ambiguous =
        IntStream.range(1, pieces.size())
            .anyMatch(
                i -> pieces.get(i).hasVariableWidth() && !pieces.get(i - 1).needs().isEmpty());
    return !ambiguous
        && pieces.stream().allMatch(piece -> piece.syntax() != null)
        && fields.length() == (date + time + offset).length()
        && RESOLVABLE_DATES.contains(date)
        && RESOLVABLE_TIMES.contains(time)
        && (time.isEmpty() ? !date.isEmpty() : date.isEmpty() || date.equals("yMd"));
  }

  private static String only(String order, String fields) {
    return order
        .chars()
        .filter(c -> fields.indexOf(c) >= 0)
        .mapToObj(Character::toString)
        .collect(joining());
  }

  private static Piece literal(Matcher token) throws Refused {
    if (token.group().equals("[") || token.group().equals("]")) {
      throw new Refused("The script has no optional sections. Use one formatter for each form.");
    }
    String quoted = token.group(2);
    String text =
        quoted == null ? token.group() : quoted.isEmpty() ? "'" : quoted.replace("''", "'");
    boolean hasDigit = text.chars().anyMatch(Character::isDigit);
    return new Piece("", Literals.escape(text), hasDigit ? null : quote(text), "");
  }

  private static String quote(String text) {
    return text.chars().mapToObj(CodePointSet::unit).collect(joining());
  }

  private Piece field(String letters) throws Refused {
    int count = letters.length();
    return switch (letters.charAt(0)) {
      case 'u' -> year("$year(text)", "year", count);
      case 'y' -> year("$yearOfEra(text)", "yearOfEra", count);
      case 'M', 'L' ->
          count <= 2 ? number("m", "$month(text)", count, "month", "M") : month(letters);
      case 'd' -> number("d", "$day(text)", count, "day", "d");
      case 'D' -> number("d", "$dayOfYear(text)", count, null, "");
      case 'Q', 'q' ->
          count <= 2
              ? number("m", "Math.ceil($month(text) / 3)", count, null, "")
              : named("m", names(letters, 12, A_MONDAY::plusMonths), "$month(text) - 1");
      case 'E' -> named("d", names(letters, 7, A_MONDAY::plusDays), "$weekday(text)");
      case 'H' -> number("t", "$hour(text)", count, "hour", "H");
      case 'h' -> number("t", "$hour(text) % 12 || 12", count, "clockHour", "h");
      case 'k' -> number("t", "$hour(text) || 24", count, null, "");
      case 'K' -> number("t", "$hour(text) % 12", count, null, "");
      case 'a' -> halfDay(letters);
      case 'm' -> number("t", "$minute(text)", count, "minute", "m");
      case 's' -> number("t", "$clock(text).second % 60", count, "second", "s");
      case 'S' ->
          new Piece(
              "n",
              "${$padNumber($clock(text).nano, 9).slice(0, " + count + ")}",
              "(?<fraction>[0-9]{" + count + "})",
              "S");
      case 'X', 'x', 'Z' -> offset(letters);
      case 'Y', 'w', 'W', 'e', 'c' ->
          throw new Refused(
              letters
                  + " counts weeks as the locale does. Write yyyy for the year, and read ISO weeks"
                  + " with get(IsoFields.WEEK_OF_WEEK_BASED_YEAR).");
      default -> throw lacks(letters);
    };
  }

  private static Refused lacks(String letters) {
    return new Refused(
        "The script has no "
            + letters
            + ". Its letters are u y Q M L d D E a H h k K m s S X x Z.");
  }

  private static Piece number(
      String needs, String value, int width, @Nullable String group, String resolvesAs) {
    String digits = width == 1 ? VARIABLE_DIGITS : "[0-9]{" + width + "}";
    return new Piece(
        needs,
        "${" + (width == 1 ? value : "$padNumber(" + value + ", " + width + ")") + "}",
        group == null ? null : "(?<" + group + ">" + digits + ")",
        resolvesAs);
  }

  private static Piece year(String value, String group, int width) {
    if (width == 2) {
      return number("y", "Math.abs(" + value + ") % 100", 2, "shortYear", "y");
    }
    String syntax = "(?<" + group + ">[0-9]{4}|\\+[0-9]{5,19}|-(?!0+(?![0-9]))[0-9]{4,19})";
    return new Piece(
        "y", "${$yearDigits(" + value + ", " + width + ")}", width == 4 ? syntax : null, "y");
  }

  private Piece month(String letters) throws Refused {
    List<String> names = names(letters, 12, A_MONDAY::plusMonths);
    monthNames = Literals.strings(names.stream());
    String syntax =
        names.stream()
            .map(TimePatternTranslator::quote)
            .collect(joining("|", "(?<monthName>", ")"));
    boolean distinct = names.stream().distinct().count() == 12 && !names.contains("1");
    return new Piece(
        "m", named("m", names, "$month(text) - 1").print(), distinct ? syntax : null, "M");
  }

  private Piece halfDay(String letters) throws Refused {
    List<String> names = names(letters, 2, half -> A_MONDAY.plusHours(12L * half));
    String syntax = names.equals(List.of("AM", "PM")) ? "(?<halfDay>AM|PM)" : null;
    return new Piece("t", named("t", names, "$hour(text) < 12 ? 0 : 1").print(), syntax, "a");
  }

  private static Piece named(String needs, List<String> names, String index) {
    return new Piece(needs, "${" + Literals.strings(names.stream()) + "[" + index + "]}", null, "");
  }

  private List<String> names(String letters, int count, IntFunction<LocalDateTime> sample)
      throws Refused {
    if (locale == null) {
      throw new Refused(
          letters + " depends on the default locale. Write ofPattern(pattern, Locale.ENGLISH).");
    }
    DateTimeFormatter formatter = DateTimeFormatter.ofPattern(letters, locale);
    return IntStream.range(0, count).mapToObj(sample).map(formatter::format).toList();
  }

  private static Piece offset(String letters) throws Refused {
    if (letters.length() > 3) {
      throw lacks(letters);
    }
    int count = letters.startsWith("Z") ? 2 : letters.length();
    String separator = List.of("null", "\"\"", "\":\"").get(count - 1);
    String zero = letters.startsWith("X") ? "Z" : List.of("+00", "+0000", "+00:00").get(count - 1);
    String minutes = List.of("(?:[0-9]{2})?", "[0-9]{2}", ":[0-9]{2}").get(count - 1);
    boolean zeroIsAPrefix = letters.equals("x");
    return new Piece(
        "o",
        "${$printOffset(text, " + separator + ", \"" + zero + "\")}",
        zeroIsAPrefix
            ? null
            : "(?<offset>" + (zero.equals("Z") ? "Z|" : "") + "[-+][0-9]{2}" + minutes + ")",
        "X");
  }
}
