package dev.twofold.runtime.internal.kurrent;

import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.source.Selection;
import io.kurrent.dbclient.SubscriptionFilter;
import io.kurrent.dbclient.SubscriptionFilterBuilder;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the server is asked to send: one anchored expression, on streams or on types. The client's
 * own prefix filters are sent unanchored, and it takes only one.
 */
record ServerFilter(boolean onTypes, String regex) {
  static ServerFilter of(Interest interest) {
    Set<String> streams = new TreeSet<>();
    Set<String> types = new TreeSet<>();
    boolean everyStream = false;
    boolean everyType = false;
    for (Interest.Need need : interest.needs()) {
      Selection selection = Selection.of(need.selector());
      // A soft delete is written to the stream's metadata stream.
      String lead = need.deletions() ? "(?:\\$\\$)?" : "";
      selection.streams().forEach(name -> streams.add(lead + literal(name) + "$"));
      selection.prefixes().forEach(prefix -> streams.add(lead + literal(prefix)));
      if (selection.all() || !selection.types().isEmpty()) {
        everyStream = true;
        streams.add(lead + "[^$]");
      }
      boolean onlyByType =
          !selection.all() && selection.streams().isEmpty() && selection.prefixes().isEmpty();
      everyType |= need.anyType() && !onlyByType;
      (onlyByType ? selection.types() : need.types())
          .forEach(type -> types.add(literal(type) + "$"));
      if (need.deletions()) {
        types.addAll(List.of("\\$streamDeleted$", "\\$metadata$"));
      }
    }
    boolean onTypes = everyStream && !everyType && !types.isEmpty();
    return new ServerFilter(onTypes, "^(?:" + String.join("|", onTypes ? types : streams) + ")");
  }

  /** Quotes text for both .NET and Java, which share no quoting construct but the backslash. */
  private static String literal(String text) {
    return text.replaceAll("[\\p{Punct}&&[^_-]]", "\\\\$0");
  }

  SubscriptionFilterBuilder builder() {
    SubscriptionFilterBuilder builder = SubscriptionFilter.newBuilder();
    return onTypes
        ? builder.withEventTypeRegularExpression(regex)
        : builder.withStreamNameRegularExpression(regex);
  }
}
