package dev.twofold.runtime.standin;

import dev.twofold.annotations.Engine;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.SourceEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the scripts that are deployed to the stand-in. What it throws faults the script. */
@FunctionalInterface
public interface ScriptEngine {
  Loaded load(String query, Engine engine, Map<String, String> states);

  /** A script with its states. */
  interface Loaded extends AutoCloseable {
    /** Returns nothing for an event that the script does not handle. */
    Optional<Handled> handle(SourceEvent event);

    @Override
    void close();
  }

  /** The states that an event changed, by partition, and what it emitted. */
  record Handled(
      Map<String, String> states, Map<String, String> results, List<EmittedEvent> emitted) {}
}
