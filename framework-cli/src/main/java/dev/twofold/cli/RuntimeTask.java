package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that works on a {@link Twofold}. */
abstract class RuntimeTask extends Task {
  @Mixin final ProjectionOptions projections = new ProjectionOptions();
  @Mixin final EventOptions events = new EventOptions();

  @Option(
      names = "--db",
      paramLabel = "JDBC-URL",
      description = "The store, such as jdbc:sqlite:read-models.db. Default: memory.")
  @Nullable String database;

  /** Returns a builder that has these projections, the source and the store. */
  final Twofold.Builder builder(List<ProjectionDefinition<?>> definitions, Closer resources)
      throws IOException {
    Twofold.Builder builder = Twofold.builder();
    events.applyTo(builder, resources, this);
    definitions.forEach(builder::projection);
    return database == null ? builder : builder.database(database);
  }

  /** Opens the store of an earlier run. */
  final Twofold openStored(Closer resources) throws IOException {
    if (database == null) {
      throw wrongUsage("Give the store with --db: a run in memory leaves nothing behind");
    }
    return open(builder(projections.load(resources, err()), resources), resources);
  }

  static Twofold open(Twofold.Builder builder, Closer resources) {
    Twofold twofold = builder.build();
    resources.<Closeable>register(twofold::close);
    return twofold;
  }
}
