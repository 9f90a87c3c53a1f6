package dev.twofold.cli;

import com.google.common.base.Stopwatch;
import com.google.common.io.Closer;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "dev", description = "Show each event with the change of state that it causes.")
final class DevCommand extends Task {
  @Parameters(paramLabel = "NAME", description = "The projections. Default: all.")
  List<String> names = new ArrayList<>();

  @Mixin final ProjectionOptions projections = new ProjectionOptions();
  @Mixin final FixtureOptions fixtures = new FixtureOptions();

  @Option(names = "--watch", description = "Run again whenever the sources or the events change.")
  boolean watches;

  @Option(names = "--json", description = "Print one JSON object for each run.")
  boolean json;

  @Override
  boolean perform(Closer resources) throws IOException {
    fixtures.makeRereadable(resources);
    return watches
        ? watch()
        : runOnce((host, projection) -> new TimedHost(host, projection, this::warn));
  }

  private boolean watch() throws IOException {
    List<Path> watched = projections.inputs();
    watched.addAll(fixtures.files());
    Watcher watcher = new Watcher(watched);
    Consumer<String> warn =
        stall -> warn(stall + " Waiting for it, or for a change; Ctrl-C stops.");
    do {
      Stopwatch time = Stopwatch.createStarted();
      try {
        runOnce((host, projection) ->
            new DetachedHost(new TimedHost(host, projection, warn), watcher::hasChanged));
      } catch (IOException | RuntimeException failure) {
        // The next save may well mend it.
        printFailure(failure);
      }
      out().flush();
      long millis = time.elapsed().toMillis();
      err().println("Ran in " + millis + " ms. Waiting for a change; Ctrl-C stops.");
    } while (watcher.awaitChange());
    return true;
  }

  private boolean runOnce(BiFunction<Host, ProjectionDefinition<?>, Host> supervised)
      throws IOException {
    try (Closer resources = Closer.create()) {
      Map<ProjectionDefinition<?>, Path> runs =
          fixtures.assign(
              ProjectionOptions.choose(projections.load(resources, err()), names),
              !names.isEmpty(),
              this);
      Trace trace = json ? resources.register(new JsonTrace(out())) : new TextTrace(out());
      boolean allFinished = true;
      for (Map.Entry<ProjectionDefinition<?>, Path> run : runs.entrySet()) {
        allFinished &=
            Tracer.run(
                run.getKey(), run.getValue(), trace, host -> supervised.apply(host, run.getKey()));
      }
      trace.finish();
      return allFinished;
    }
  }
}
