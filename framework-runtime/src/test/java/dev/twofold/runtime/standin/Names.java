package dev.twofold.runtime.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.model.SourceEvent;
import java.util.UUID;

/** Keeps one test's streams apart from the others on a shared server, by a tag in each category. */
public record Names(String tag) {
  public static final Names PLAIN = new Names("");

  public static Names unique() {
    return new Names("t" + UUID.randomUUID().toString().substring(0, 8));
  }

  /** Tags a stream or a category. A stream of an event type is common to all tests. */
  public String of(String name) {
    return name.startsWith("$et-") ? name : name.replaceFirst("^(\\$ce-)?[^-]*", "$0" + tag);
  }

  public boolean owns(String stream) {
    return stream.contains(tag);
  }

  public String untagged(String text) {
    return text.replace(tag, "");
  }

  public SourceEvent untagged(SourceEvent event) {
    return new SourceEvent(
        untagged(event.streamId()),
        event.eventType(),
        event.sequenceNumber(),
        event.eventId(),
        event.created(),
        untagged(event.bodyText()).getBytes(UTF_8),
        event.metadata());
  }
}
