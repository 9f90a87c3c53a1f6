package dev.twofold.processor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.runtime.spi.Decoder;
import dev.twofold.runtime.spi.Effects;
import dev.twofold.runtime.spi.Event;
import dev.twofold.runtime.spi.Handler;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Drives a generated handler, keeping states only as JSON so that each event follows a reload. JSON
 * is given and returned with single quotes.
 */
final class Fold implements Effects {
  private static final JsonFactory JSON = new JsonFactory();

  final ProjectionDefinition<?> definition;
  final Handler<Object> handler;
  final Map<String, String> states = new TreeMap<>();
  final List<String> effects = new ArrayList<>();
  String shared;
  String result;

  @SuppressWarnings("unchecked")
  Fold(ProjectionDefinition<?> definition) {
    this.definition = definition;
    this.handler = (Handler<Object>) definition.newHandler();
  }

  /** Handles an event of stream {@code a-1}, and returns the state. */
  String on(String type, String body) throws Exception {
    return on("a-1", type, body, null);
  }

  String on(String stream, String type, String body, String metadata) throws Exception {
    String key =
        switch (definition.partitioning()) {
          case NONE -> "";
          case BY_STREAM -> stream;
          case BY_KEY -> handler.partition(new Given(stream, type, body, metadata, ""));
        };
    if (key == null) {
      return null;
    }
    Event event = new Given(stream, type, body, metadata, key);
    Object common = null;
    if (definition.hasShared()) {
      common = shared == null ? handler.initialShared() : read(shared, handler::readShared);
    }
    Object state =
        states.containsKey(key)
            ? read(states.get(key), handler::readState)
            : handler.created(handler.initial(), common, event, this);
    boolean isDeletion = type.equals("$streamDeleted");
    Object next =
        isDeletion
            ? handler.deleted(state, common, event, this)
            : handler.apply(state, common, event, this);
    states.put(key, write(json -> handler.writeState(next, json)));
    result = write(json -> handler.writeResult(next, json));
    if (common != null) {
      Object changed = common;
      shared = write(json -> handler.writeShared(changed, json));
    }
    return states.get(key);
  }

  @Override
  public void emit(String stream, String type, byte[] body, byte[] metadata) {
    effects.add(stream + " " + type + " " + text(body) + " " + text(metadata));
  }

  @Override
  public void link(String stream, byte[] metadata) {
    effects.add(stream + " link " + text(metadata));
  }

  @Override
  public void log(String text) {
    effects.add("log " + text);
  }

  @Override
  public void remove() {
    effects.add("remove");
  }

  private static <T> T read(String text, Decoder<T> decoder) throws IOException {
    try (JsonParser json =
        JSON.createParser(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8))) {
      json.nextToken();
      T value = decoder.read(json);
      if (json.nextToken() != null) {
        throw new AssertionError("The decoder stopped before the end of " + text);
      }
      return value;
    }
  }

  private static String write(Writing writing) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      writing.to(json);
    }
    return text(bytes.toByteArray());
  }

  private static String text(byte[] json) {
    return json == null ? null : new String(json, StandardCharsets.UTF_8).replace('"', '\'');
  }

  private interface Writing {
    void to(JsonGenerator json) throws Exception;
  }

  private record Given(
      String streamId, String eventType, String data, String meta, String partition)
      implements Event {
    @Override
    public long sequenceNumber() {
      return 7;
    }

    @Override
    public UUID eventId() {
      return new UUID(0, 1);
    }

    @Override
    public Instant created() {
      return Instant.EPOCH;
    }

    @Override
    public <T> T body(Decoder<T> decoder) throws IOException {
      return read(data, decoder);
    }

    @Override
    public <T> T metadata(Decoder<T> decoder) throws IOException {
      return meta == null ? null : read(meta, decoder);
    }
  }
}
