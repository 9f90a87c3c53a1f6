package dev.twofold.testing.internal.generate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.runtime.model.SourceEvent;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;

/**
 * Generates numbers, text and times. Text and ids come from small pools, so that events meet in the
 * same keys.
 *
 * @param literals the strings in the projection's code
 * @param extremes whether numbers reach their types' limits
 */
record Scalars(Choices choices, List<String> literals, boolean extremes) {
  private static final long EVERYDAY_LIMIT = 1000;
  private static final long SECONDS_IN_THREE_YEARS = Duration.ofDays(3 * 365).toSeconds();
  private static final List<String> PLAIN_TEXTS = List.of("a", "b", "c");
  private static final List<String> ODD_TEXTS =
      List.of("", "A", " a ", "10", "9", "é", "ß", "😀", "a-b", "\"\\", "__proto__", "constructor");
  private static final List<ZoneOffset> OFFSETS =
      List.of(ZoneOffset.UTC, ZoneOffset.ofHours(-8), ZoneOffset.ofHoursMinutes(5, 30));

  JsonNode of(ScalarKind kind, String path) {
    return switch (kind) {
      case BOOLEAN -> BooleanNode.valueOf(choices.oneIn(path, 2));
      case BYTE -> LongNode.valueOf(whole(path, Byte.MAX_VALUE));
      case SHORT -> LongNode.valueOf(whole(path, Short.MAX_VALUE));
      case INT -> LongNode.valueOf(whole(path, Integer.MAX_VALUE));
      case LONG, BIG_INTEGER -> LongNode.valueOf(whole(path, Long.MAX_VALUE));
      case FLOAT, DOUBLE, BIG_DECIMAL ->
          DecimalNode.valueOf(
              BigDecimal.valueOf(
                  whole(path, Long.MAX_VALUE), (int) choices.below(path + "#scale", 4)));
      case STRING -> TextNode.valueOf(text(path));
      case CHAR -> printed(choices.among(path, List.of("a", "b", "Z", "0", "é")));
      case UUID -> printed(new UUID(0, 1 + choices.below(path, 4)));
      case INSTANT -> printed(time(path).toInstant());
      case LOCAL_DATE -> printed(time(path).toLocalDate());
      case LOCAL_TIME -> printed(time(path).toLocalTime());
      case LOCAL_DATE_TIME -> printed(time(path).toLocalDateTime());
      case YEAR_MONTH -> printed(YearMonth.from(time(path)));
      case YEAR -> printed(Year.from(time(path)));
      case MONTH_DAY -> printed(MonthDay.from(time(path)));
      case OFFSET_DATE_TIME, ZONED_DATE_TIME -> printed(time(path));
      case OFFSET_TIME -> printed(time(path).toOffsetTime());
      case ZONE_OFFSET, ZONE_ID -> printed(choices.among(path, OFFSETS));
      case DURATION -> printed(Duration.ofSeconds(whole(path, Integer.MAX_VALUE)));
      case PERIOD -> printed(Period.ofDays((int) whole(path, Short.MAX_VALUE)));
      case URI -> printed("urn:example:" + choices.among(path, PLAIN_TEXTS));
      case CURRENCY -> printed(choices.among(path, List.of("USD", "EUR", "JPY")));
    };
  }

  String text(String path) {
    if (!literals.isEmpty() && choices.oneIn(path + "#literal", 2)) {
      return choices.among(path + "#which", literals);
    }
    return choices.oneIn(path + "#odd", 6)
        ? choices.among(path + "#which", ODD_TEXTS)
        : choices.among(path, PLAIN_TEXTS);
  }

  private long whole(String path, long max) {
    boolean isNegative = choices.oneIn(path + "#negative", 8);
    if (extremes && choices.oneIn(path + "#limit", 20)) {
      return isNegative ? -max - 1 : max;
    }
    long size = choices.magnitude(path, extremes ? max : Math.min(max, EVERYDAY_LIMIT));
    return isNegative ? -size : size;
  }

  private OffsetDateTime time(String path) {
    return SourceEvent.DEFAULT_CREATED
        .plusSeconds(choices.magnitude(path, SECONDS_IN_THREE_YEARS))
        .atOffset(choices.among(path + "#offset", OFFSETS));
  }

  private static JsonNode printed(Object value) {
    return TextNode.valueOf(value.toString());
  }
}
