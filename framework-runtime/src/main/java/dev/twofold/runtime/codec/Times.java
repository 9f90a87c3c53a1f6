package dev.twofold.runtime.codec;

import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Parses the usual spellings of dates and instants several times faster than the JDK does. */
final class Times {
  private static final int DATE_LENGTH = "2026-01-02".length();
  private static final int SECONDS_END = "2026-01-02T03:04:05".length();

  private Times() {}

  static LocalDate date(String text) {
    LocalDate date = text.length() == DATE_LENGTH ? leadingDate(text) : null;
    return date != null ? date : LocalDate.parse(text);
  }

  static Instant instant(String text) {
    int zone = text.length() - 1;
    if (zone >= SECONDS_END
        && text.charAt(zone) == 'Z'
        && text.charAt(10) == 'T'
        && text.charAt(13) == ':'
        && text.charAt(16) == ':') {
      LocalDate date = leadingDate(text);
      int hour = digits(text, 11, 13);
      int minute = digits(text, 14, 16);
      int second = digits(text, 17, 19);
      int nanos = nanos(text, zone);
      if (date != null
          && (hour | minute | second | nanos) >= 0
          && hour < 24
          && minute < 60
          && second < 60) {
        return Instant.ofEpochSecond(
            date.toEpochDay() * 86_400 + hour * 3600L + minute * 60L + second, nanos);
      }
    }
    return Instant.parse(text);
  }

  private static @Nullable LocalDate leadingDate(String text) {
    int year = digits(text, 0, 4);
    int month = digits(text, 5, 7);
    int day = digits(text, 8, 10);
    return (year | month | day) >= 0 && text.charAt(4) == '-' && text.charAt(7) == '-'
        ? LocalDate.of(year, month, day)
        : null;
  }

  private static int nanos(String text, int end) {
    if (end == SECONDS_END) {
      return 0;
    }
    int count = end - SECONDS_END - 1;
    if (text.charAt(SECONDS_END) != '.' || count < 1 || count > 9) {
      return -1;
    }
    int nanos = digits(text, SECONDS_END + 1, end);
    for (int i = count; i < 9; i++) {
      nanos *= 10;
    }
    return nanos;
  }

  /** Returns a negative number unless all the characters are digits. */
  private static int digits(String text, int start, int end) {
    int value = 0;
    for (int i = start; i < end; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
