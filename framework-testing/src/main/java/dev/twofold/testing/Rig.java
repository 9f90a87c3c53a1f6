package dev.twofold.testing;

import dev.twofold.annotations.Target;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compare.Comparison;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.compile.StaleScripts;
import dev.twofold.testing.internal.host.GafferHost;
import dev.twofold.testing.internal.host.JvmHost;
import dev.twofold.testing.internal.host.Reloading;
import dev.twofold.testing.internal.host.Script;
import dev.twofold.testing.internal.host.Step;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A projection, and the hosts that a test runs it on. */
record Rig<S>(
    ProjectionDefinition<S> projection,
    boolean runsScript,
    @Nullable Path gaffer,
    @Nullable String database) {

  static <S> Rig<S> of(ProjectionDefinition<S> projection) {
    StaleScripts.check(projection);
    return new Rig<>(projection, projection.targets().contains(Target.JS), null, null);
  }

  Rig<S> withoutScript() {
    return new Rig<>(projection, false, gaffer, database);
  }

  Rig<S> withGaffer(Path command) {
    return new Rig<>(projection, runsScript, command, database);
  }

  Rig<S> withDatabase(String url) {
    return new Rig<>(projection, runsScript, gaffer, url);
  }

  Trial<S> run(List<SourceEvent> events) {
    try (Comparison comparison = new Comparison()) {
      // Two hosts that ran SQL in one database would wait for each other's locks.
      if (database == null || !projection.usesSql()) {
        comparison.add(new JvmHost<>(projection, Reloading.NEVER));
      }
      JvmHost<S> jvm = new JvmHost<>(projection, Reloading.AFTER_EACH_EVENT, database);
      comparison.add(jvm);
      if (runsScript) {
        Script script = Script.of(projection);
        comparison.addGraal(script);
        if (gaffer != null) {
          comparison.add(new GafferHost(gaffer, script, events));
        }
      }
      Map<String, Verdict.Place> lastEvents = new HashMap<>();
      Verdict verdict =
          comparison.run(
              events,
              (place, step) -> {
                if (step instanceof Step.Applied applied) {
                  lastEvents.put(applied.partition(), place);
                }
              });
      return new Trial<>(this, events, verdict, comparison.outcome(), jvm, lastEvents);
    }
  }
}
