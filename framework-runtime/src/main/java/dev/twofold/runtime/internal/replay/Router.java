package dev.twofold.runtime.internal.replay;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Selection;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Applies a projection's source filter and type filter, and recognises deletions. */
public final class Router {
  /** What becomes of an event. */
  public enum Route {
    SKIP,
    HANDLE,
    DELETE
  }

  private final Selection selection;
  private final Set<String> types;
  private final boolean anyType;
  private final boolean deletions;

  public Router(ProjectionDefinition<?> definition) {
    selection = Selection.of(definition.selector());
    types = new HashSet<>(definition.handledTypes());
    anyType = definition.handlesAny();
    deletions = definition.handlesDeleted();
  }

  public Route route(SourceEvent event) {
    String type = event.eventType();
    boolean systemType = type.startsWith("$");
    if (systemType && type.equals(EmittedEvent.LINK)) {
      return Route.SKIP;
    }
    if (systemType && Unmapped.is(event)) {
      boolean mayBeSelected =
          event.streamId().isEmpty()
              || !selection.types().isEmpty()
              || selection.includes(event.streamId(), type);
      return mayBeSelected ? Route.HANDLE : Route.SKIP;
    }
    if (systemType && isDeletion(event)) {
      return deletions && selection.includes(deletedStream(event), type)
          ? Route.DELETE
          : Route.SKIP;
    }
    boolean handled =
        types.contains(type) || (anyType && !systemType && !event.streamId().startsWith("$"));
    return handled && selection.includes(event.streamId(), type) ? Route.HANDLE : Route.SKIP;
  }

  /** Returns the stream that a deletion is about. */
  public static String deletedStream(SourceEvent deletion) {
    return deletion.eventType().equals("$metadata")
        ? deletion.streamId().substring(2)
        : deletion.streamId();
  }

  private static boolean isDeletion(SourceEvent event) {
    return event.eventType().equals("$streamDeleted")
        || (event.eventType().equals("$metadata")
            && event.streamId().startsWith("$$")
            && truncatesAll(event.body()));
  }

  private static boolean truncatesAll(byte[] streamMetadata) {
    try (JsonParser json = JsonText.FACTORY.createParser(streamMetadata)) {
      json.nextToken();
      for (String key; (key = json.nextFieldName()) != null; json.skipChildren()) {
        if (json.nextToken() == JsonToken.VALUE_NUMBER_INT && key.equals("$tb")) {
          return json.getLongValue() == Long.MAX_VALUE;
        }
      }
      return false;
    } catch (IOException _) {
      // The server, too, reads malformed stream metadata as no settings.
      return false;
    }
  }
}
