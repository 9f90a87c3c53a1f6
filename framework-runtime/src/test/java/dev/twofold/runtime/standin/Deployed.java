package dev.twofold.runtime.standin;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.annotations.Engine;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.SourceEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One projection on the stand-in, with the traps of each engine. */
final class Deployed {
  static final String BY_CATEGORY = "$by_category";

  final String name;
  final int engine;
  final Map<String, String> states;
  final Map<String, String> results = new HashMap<>();
  String query;
  boolean emits;
  boolean enabled;
  long epoch = -1;
  String fault;
  int checkpoint;

  private final Log log;
  private final Set<String> emittedInEpoch = new HashSet<>();
  private ScriptEngine.Loaded script;

  Deployed(Log log, String name, int engine, String query, Map<String, String> states) {
    this.log = log;
    this.name = name;
    this.engine = engine;
    this.query = query;
    this.states = states;
  }

  void unload() {
    if (script != null) {
      script.close();
      script = null;
    }
  }

  void reset() {
    epoch = log.revision("$projections-" + name);
    fault = null;
    if (engine == 1) {
      unload();
      checkpoint = 0;
      states.clear();
      results.clear();
      emittedInEpoch.clear();
    }
  }

  void save(String properties, boolean deleted) {
    log.append(
        "$projections-" + name,
        "$ProjectionUpdated",
        JsonNodeFactory.instance
            .objectNode()
            .put("handlerType", "JS")
            .put("query", query)
            .put("mode", "Continuous")
            .put("enabled", enabled)
            .put("emitEnabled", emits)
            .put("engineVersion", engine)
            .put("epoch", epoch)
            .put("deleted", deleted)
            .toString(),
        properties);
  }

  void run(ScriptEngine scripts, boolean hasCategories) {
    if (!enabled || fault != null) {
      return;
    }
    if (name.equals(BY_CATEGORY)) {
      while (checkpoint < log.all.size()) {
        categorise(log.all.get(checkpoint++));
      }
      return;
    }
    try {
      if (script == null) {
        script = scripts.load(query, engine == 2 ? Engine.V2 : Engine.V1, states);
      }
      boolean starved = engine == 1 && query.contains("\nfromCategor") && !hasCategories;
      for (; !starved && checkpoint < log.all.size(); checkpoint++) {
        script.handle(log.all.get(checkpoint).event()).ifPresent(this::keep);
      }
    } catch (RuntimeException e) {
      fault = String.valueOf(e.getMessage());
      unload();
    }
  }

  private void keep(ScriptEngine.Handled handled) {
    if (!emits && engine == 1 && !handled.emitted().isEmpty()) {
      throw new IllegalStateException("'emit' is not allowed by the projection/configuration/mode");
    }
    states.putAll(handled.states());
    results.putAll(handled.results());
    for (EmittedEvent event : emits ? handled.emitted() : List.<EmittedEvent>of()) {
      String stream = event.streamId();
      if (engine == 1 && emittedInEpoch.add(stream) && log.revision(stream) >= 0) {
        if (epoch < 0) {
          throw new IllegalStateException("Something else has written to " + stream);
        }
        log.truncate(stream, log.revision(stream) + 1);
      }
      log.append(
          stream, event.eventType(), event.data(), engine == 1 ? "{\"$v\":\"1:-1:1:4\"}" : "");
    }
  }

  private void categorise(Log.Entry entry) {
    SourceEvent event = entry.event();
    boolean soft =
        event.streamId().startsWith("$$") && event.bodyText().contains("" + Long.MAX_VALUE);
    String stream = soft ? event.streamId().substring(2) : event.streamId();
    if (stream.startsWith("$") || stream.indexOf('-') < 1) {
      return;
    }
    ObjectNode metadata =
        JsonNodeFactory.instance
            .objectNode()
            .put("$c", entry.position().commit())
            .put("$p", entry.position().prepare())
            .put("$o", stream);
    if (soft || event.eventType().equals("$streamDeleted")) {
      metadata.put("$deleted", -1);
    }
    log.append(
        "$ce-" + stream.substring(0, stream.indexOf('-')),
        Log.LINK,
        event.eventType().equals(Log.LINK)
            ? event.bodyText()
            : event.sequenceNumber() + "@" + event.streamId(),
        metadata.toString());
  }
}
