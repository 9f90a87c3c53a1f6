package dev.twofold.runtime.codec;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The order of JSON values, in which sets that have none of their own are written. */
final class JsonOrder {
  private JsonOrder() {}

  static int compare(JsonValue left, JsonValue right) {
    if (left.kind() != right.kind()) {
      return left.kind().compareTo(right.kind());
    }
    return switch (left.kind()) {
      case NULL -> 0;
      case BOOLEAN, STRING -> left.text().compareTo(right.text());
      case NUMBER -> new BigDecimal(left.text()).compareTo(new BigDecimal(right.text()));
      case ARRAY -> compare(left.items(), right.items(), JsonOrder::compare);
      case OBJECT ->
          compare(
              pairs(left),
              pairs(right),
              Map.Entry.<String, JsonValue>comparingByKey()
                  .thenComparing(Map.Entry::getValue, JsonOrder::compare));
    };
  }

  private static <T> int compare(List<T> left, List<T> right, Comparator<T> order) {
    for (int i = 0; i < left.size() && i < right.size(); i++) {
      int result = order.compare(left.get(i), right.get(i));
      if (result != 0) {
        return result;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  static List<Map.Entry<String, JsonValue>> pairs(JsonValue object) {
    return object.members().entrySet().stream()
        .filter(member -> !member.getKey().equals("$twofold"))
        .sorted(Map.Entry.comparingByKey())
        .toList();
  }
}
