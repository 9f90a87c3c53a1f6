package dev.twofold.testing.internal.host;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes event files that gaffer reads as we do. */
public final class GafferEvents {
  private GafferEvents() {}

  /** Writes a file. gaffer hands all of it to a script, whatever the script's source is. */
  public static void write(Iterable<SourceEvent> events, Path file) throws IOException {
    try (JsonGenerator json = Documents.MAPPER.createGenerator(Files.newOutputStream(file))) {
      json.writeStartArray();
      for (SourceEvent event : events) {
        write(event, json);
      }
      json.writeEndArray();
    }
  }

  // Everything is spelt out, since gaffer has other defaults and re-encodes a body that is an
  // object.
  private static void write(SourceEvent event, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("streamId", event.streamId());
    json.writeStringField("eventType", event.eventType());
    json.writeNumberField("sequenceNumber", event.sequenceNumber());
    json.writeStringField("eventId", event.eventId().toString());
    json.writeStringField("created", event.created().toString());
    json.writeStringField("data", event.bodyText());
    if (event.metadata().length > 0) {
      json.writeStringField("metadata", event.metadataText());
    }
    json.writeEndObject();
  }
}
