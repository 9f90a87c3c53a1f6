package dev.twofold.testing.internal.host;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.annotations.Engine;
import dev.twofold.runtime.model.SourceEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Decides which events a server would hand to a script. It goes by what the script itself declares,
 * so that a wrongly generated source shows as a difference.
 */
final class ServerReader {
  private final Engine engine;
  private final boolean readsAll;
  private final Set<String> streams = new HashSet<>();
  private final List<String> streamPrefixes = new ArrayList<>();
  private final Set<String> sourceTypes = new HashSet<>();
  private final Set<String> handledTypes = new HashSet<>();

  /** Takes a description in the shape that {@code gaffer info --json} prints. */
  ServerReader(JsonNode description, Engine engine) {
    this.engine = engine;
    readsAll = description.path("source").asText().equals("all");
    description.path("events").forEach(type -> handledTypes.add(type.asText()));
    description.path("categories").forEach(name -> streamPrefixes.add(name.asText() + "-"));
    description.path("streams").forEach(name -> addStream(name.asText()));
  }

  private void addStream(String name) {
    if (name.startsWith("$ce-")) {
      streamPrefixes.add(name.substring("$ce-".length()) + "-");
    } else if (name.startsWith("$et-")) {
      sourceTypes.add(name.substring("$et-".length()));
    } else {
      streams.add(name);
    }
  }

  /** Returns the step of an event that never reaches the script, and nothing for one that does. */
  Optional<Step> withhold(SourceEvent event) {
    Optional<String> deleted = deletedStream(event);
    String type = event.eventType();
    if (type.equals("$>") || !reads(deleted.orElse(event.streamId()), type)) {
      return skipped("it is not in the script's source");
    }
    if (deleted.isPresent()) {
      return Optional.empty();
    }
    if (handledTypes.isEmpty()
        ? engine == Engine.V2 && type.startsWith("$")
        : !handledTypes.contains(type)) {
      return skipped("its type has no handler");
    }
    if (engine == Engine.V1 && Documents.tryParse(event.bodyText()).isEmpty()) {
      return skipped("KurrentDB drops a JSON event whose body is empty or malformed");
    }
    if (event.body().length == 0) {
      return skipped("KurrentDB calls no handler for a JSON event whose body is empty");
    }
    return Optional.empty();
  }

  /** Returns the stream whose deletion an event records, if it does. */
  static Optional<String> deletedStream(SourceEvent event) {
    String stream = event.streamId();
    if (event.eventType().equals("$streamDeleted")) {
      return Optional.of(stream);
    }
    if (!event.eventType().equals("$metadata") || !stream.startsWith("$$")) {
      return Optional.empty();
    }
    return Documents.tryParse(event.bodyText())
        .filter(settings -> settings.path("$tb").asLong() == Long.MAX_VALUE)
        .map(_ -> stream.substring(2));
  }

  private boolean reads(String stream, String type) {
    if (readsAll) {
      boolean isUsersMetastream = stream.startsWith("$$") && !stream.startsWith("$$$");
      return engine == Engine.V2 || !stream.startsWith("$") || isUsersMetastream;
    }
    return streams.contains(stream)
        || sourceTypes.contains(type)
        || streamPrefixes.stream().anyMatch(stream::startsWith);
  }

  private static Optional<Step> skipped(String reason) {
    return Optional.of(new Step.Skipped(reason));
  }
}
