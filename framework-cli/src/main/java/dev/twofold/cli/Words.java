package dev.twofold.cli;

import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers and users' text, as a person reads them. */
final class Words {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private Words() {}

  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  static String percent(double fraction) {
    return (int) (fraction * 100) + "%";
  }

  /** Returns the line of a warning that follows a projection's summary. */
  static String warning(String text) {
    return "  " + Palette.doubtful("warning: ") + printable(text);
  }

  /** Spells out control characters, which a terminal would obey. */
  static String printable(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(
            match -> String.format(Locale.ROOT, "\\\\u%04x", (int) match.group().charAt(0)));
  }
}
