package dev.twofold.processor.library;

import java.util.List;

/** Texts at the edge of what each class parses, which its own toString() never gives. */
final class OddTexts {
  private OddTexts() {}

  /** Empty for a class that parses nothing. */
  static List<String> of(Class<?> type) {
    String texts =
        switch (type.getSimpleName()) {
          case "Boolean" -> "TRUE|True|yes|| true";
          case "Byte", "Short", "Integer", "Long", "BigInteger" ->
              "|-|+|+5|-0|007|0x1F|-#a|0x-1|ff|101|128|-129|32768|2147483648|-2147483649|4294967295"
                  + "|9223372036854775808|-9223372036854775809|18446744073709551615|\u0661\u0662|\uff21";
          case "Float", "Double" ->
              "| 1.5 |1.|.5|.|1e3|1E-400|1e400|-0|2f|3D|NaN|-Infinity|Infinityf|0x1p3|16777217|1,5"
                  + "|1.00000005960464477539062501|3.4028235677973366e38|9007199254740993|7.0064923216240854e-46";
          case "BigDecimal" ->
              "|1.|.5|.|+1.50|-0.00|007.10|1e3|1.50E+1|1E-10|0e5|-0|1e| 1|1e99999999999|-.0e-2";
          case "UUID" ->
              "1-2-3-4-5|123E4567-E89B-12D3-A456-426614174000|+1-2-3-4-5|1-2-3-4|123456789-1-1-1-1|----";
          case "LocalDate" ->
              "2023-02-29|2024-04-31|-0000-01-01|+2024-01-01|10000-01-01|+02024-01-01|2024-1-1|+1000000000-01-01";
          case "LocalTime" -> "24:00|10:15:30.|10:15:00|10:15:30.1234567891|23:59:60|10";
          case "LocalDateTime" ->
              "2024-01-01t10:15|2024-01-01T24:00|2024-01-01 10:15|2024-01-01T10:15:00.000|2024-02-30T00:00";
          case "Instant", "OffsetDateTime", "ZonedDateTime" ->
              "2024-01-01T24:00:00Z|2024-06-30T23:59:60.5Z|2024-01-01T10:15Z|2024-01-01t10:15:30z"
                  + "|2024-01-01T10:15:30+01|2024-01-01T10:15:30+0100|2024-01-01T10:15:30-00:00"
                  + "|2024-01-01T10:15:30.1234567Z|2024-01-01T10:15:30.0000000Z|2024-01-01T10:15:30.Z"
                  + "|2024-01-01T10:15:30+18:01|2024-01-01T10:15:30.5+05:30|2024-01-01T10:15:30"
                  + "|2024-01-01T10:15:30+01:00[Europe/Paris]|2024-01-01T10:15:30+01:00[UTC]|2023-02-29T00:00:00Z";
          case "YearMonth" -> "2024-13|2024-1|+10000-01|10000-01|2024-01-01";
          case "Year" -> "5|+2024|-0|02024|+10000|10000|1000000000|-0005";
          case "Duration" ->
              "P2D|pt1h|P|PT|P1DT|P1Dt|-PT-1.5S|PT1,5S|PT1.S|PT-0.5S|+P+1DT-25H|PT9223372036854775808S|P1M|Pt";
          case "Period" -> "P2W|p1y|P|-P1Y-2M|P1W3D|P2147483648D|PT1H|+P+1D";
          case "ZoneOffset", "ZoneId" ->
              "+1|-01|+0130|+013015|+01:3015|+19|-00:00|z|UTC+0|UT|GMT+1|Europe/Paris|UTC+";
          default -> "";
        };
    return texts.isEmpty() ? List.of() : List.of(texts.split("\\|", -1));
  }
}
