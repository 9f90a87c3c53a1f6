package dev.twofold.processor.internal.constants;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What the compiling JDK knows of zones and names, and the engine does not. */
final class TimeConstants {
  /** The {@code getDisplayName} method of an enum. */
  interface Naming<T> {
    String name(T value, TextStyle style, Locale locale);
  }

  private static final String FIXED_ZONE = "Z|Etc/(UTC|GMT)|(UTC|GMT|UT)?([-+].*)?";

  private TimeConstants() {}

  static String zone(List<Object> arguments) throws Refused {
    try {
      String id = ZoneId.of((String) arguments.get(0)).getId();
      if (!id.matches(FIXED_ZONE)) {
        throw new Refused(
            "The engine has no rules for the time zone "
                + id
                + ". Use ZoneOffset.UTC or a fixed offset, or set targets = Target.JVM.");
      }
      return Literals.string(id);
    } catch (DateTimeException e) {
      throw new Refused("The zone is not valid, so the call always throws: " + e.getMessage());
    }
  }

  /** Takes a text style and a locale. */
  static <T> String displayNames(T[] values, Naming<T> naming, List<Object> arguments)
      throws Refused {
    TextStyle style = TextStyle.valueOf(((JdkField) arguments.get(0)).name());
    Locale locale = locale(arguments.get(1));
    return Literals.strings(Stream.of(values).map(value -> naming.name(value, style, locale)));
  }

  static Locale locale(Object field) throws Refused {
    return switch (((JdkField) field).name()) {
      case "ROOT" -> Locale.ROOT;
      case "ENGLISH" -> Locale.ENGLISH;
      case "US" -> Locale.US;
      default -> throw new Refused("Use Locale.ROOT, Locale.ENGLISH or Locale.US.");
    };
  }
}
