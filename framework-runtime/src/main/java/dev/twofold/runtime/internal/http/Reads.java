package dev.twofold.runtime.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.store.LiveRows;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.Page;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.SourceEvent;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The bodies of the answers about one projection's data. */
final class Reads {
  private static final int PAGE_SIZE = 25;
  private static final int PARKED_SHOWN = 100;
  private static final int PREVIEW_LENGTH = 200;
  private static final int EVENT_LENGTH = 20_000;

  private final Store store;
  private final LiveRows rows;

  Reads(String projection, Store store) {
    this.store = store;
    rows = new LiveRows(projection, store);
  }

  /** As on KurrentDB, no state is an empty body, and the root partition holds a shared state. */
  String state(String partition) {
    return rows.find(partition)
        .map(StateRow::state)
        .or(() -> partition.isEmpty() ? rows.shared() : Optional.empty())
        .map(JsonText::visible)
        .orElse("");
  }

  /** As on KurrentDB, it is the state if there is no transform, and empty if it is filtered out. */
  String result(String partition) {
    return rows.find(partition)
        .map(row -> JsonText.visible(Objects.requireNonNullElse(row.result(), row.state())))
        .filter(result -> !result.equals("null"))
        .orElse("");
  }

  /** Lists the keys that start with a prefix, each with the beginning of its state. */
  JsonNode partitions(String prefix, @Nullable String after) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode entries = json.putArray("partitions");
    if (after == null) {
      rows.find(prefix).ifPresent(row -> entries.add(preview(row)));
    }
    Page<ObjectNode> page =
        rows.page(
            Objects.requireNonNullElse(after, prefix), PAGE_SIZE - entries.size(), Reads::preview);
    page.entries().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(prefix))
        .forEach(entry -> entries.add(entry.getValue()));
    return json.put("next", page.next().filter(key -> key.startsWith(prefix)).orElse(null));
  }

  private static ObjectNode preview(StateRow row) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("key", row.partition())
        .put("preview", shorten(JsonText.visible(row.state()), PREVIEW_LENGTH));
  }

  JsonNode parked() {
    ArrayNode json = JsonNodeFactory.instance.arrayNode();
    for (ParkedEvent parked :
        rows.read(live -> store.parked(live, null, 0, PARKED_SHOWN), List.<ParkedEvent>of())) {
      json.add(
          event(parked.event()).put("partition", parked.partition()).put("cause", parked.cause()));
    }
    return json;
  }

  /** Bodies stay text, since they may be malformed and a browser would round their numbers. */
  static ObjectNode event(SourceEvent event) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("streamId", event.streamId())
        .put("sequenceNumber", Long.toString(event.sequenceNumber()))
        .put("eventType", event.eventType())
        .put("body", shorten(event.bodyText(), EVENT_LENGTH))
        .put("metadata", shorten(event.metadataText(), EVENT_LENGTH));
  }

  private static String shorten(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + "…";
  }
}
