package dev.twofold.cli;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compile.ProjectionLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Projections that a test has built, which park what fails so that one run shows every outcome. */
record Compiled(Path classes, ProjectionLoader loader) {
  static Compiled of(Path folder, String code) throws IOException {
    Path sources =
        Cli.source(
            folder.resolve("src"),
            "P",
            "import java.math.*; import java.time.*; import java.util.*;\n" + code);
    Path classes = folder.resolve("classes");
    Cli.twofold("build", "--source", sources, "--out", classes).output();
    return new Compiled(classes, ProjectionLoader.of(List.of(classes)));
  }

  ProjectionDefinition<?> definition(String name) {
    return loader.projections().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  Twofold.Builder parking(String... names) {
    Twofold.Builder builder = Twofold.builder().parkFailures(names);
    List.of(names).forEach(name -> builder.projection(definition(name)));
    return builder;
  }

  /** Returns each partition's state, or else the event and the cause at which it was parked. */
  static Map<String, String> outcomes(Twofold twofold, String name) {
    Map<String, String> outcomes =
        new TreeMap<>(twofold.json(name).states(null, Integer.MAX_VALUE).entries());
    for (ParkedEvent parked : twofold.operations(name).parked(0, Integer.MAX_VALUE)) {
      if (parked.cause() != null) {
        outcomes.put(parked.partition(), parked.event().eventType() + " fails: " + parked.cause());
      }
    }
    return outcomes;
  }
}
