package dev.twofold.cli;

import dev.twofold.annotations.Engine;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.standin.ScriptEngine;
import dev.twofold.testing.internal.host.GraalHost;
import dev.twofold.testing.internal.host.Reloading;
import dev.twofold.testing.internal.host.Script;
import dev.twofold.testing.internal.host.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the stand-in's scripts on GraalJS. */
record GraalScripts(GraalHost host) implements ScriptEngine.Loaded {
  static ScriptEngine.Loaded load(String query, Engine engine, Map<String, String> states) {
    GraalHost host =
        new GraalHost(new Script("deployed", query, engine), Reloading.AFTER_EACH_EVENT);
    states.forEach(host::restore);
    return new GraalScripts(host);
  }

  @Override
  public Optional<ScriptEngine.Handled> handle(SourceEvent event) {
    Step step = host.apply(event);
    if (step instanceof Step.Failed failed) {
      throw new IllegalStateException(failed.message());
    }
    if (!(step instanceof Step.Applied applied)) {
      return Optional.empty();
    }
    Map<String, String> states = new HashMap<>();
    for (String key : List.of("", applied.partition())) {
      host.stored(key).ifPresent(state -> states.put(key, state));
    }
    return Optional.of(
        new ScriptEngine.Handled(
            states,
            applied.result().isMissingNode()
                ? Map.of()
                : Map.of(applied.partition(), applied.result().toString()),
            applied.emitted().stream()
                .map(each ->
                    new EmittedEvent(
                        each.streamId(),
                        each.eventType(),
                        each.data().isTextual() ? each.data().asText() : each.data().toString(),
                        null))
                .toList()));
  }

  @Override
  public void close() {
    host.close();
  }
}
