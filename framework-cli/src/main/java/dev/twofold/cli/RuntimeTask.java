package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that works on a {@link Twofold}. */
abstract class RuntimeTask extends Task {
  private static final Pattern SQLITE_FILE = Pattern.compile("jdbc:sqlite:(?!:|file:)([^?]+).*");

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
    Matcher sqlite = SQLITE_FILE.matcher(database);
    if (sqlite.matches() && !Files.exists(Path.of(sqlite.group(1)))) {
      // SQLite would create it, and so turn a typing mistake into an empty store.
      throw new NoSuchFileException(sqlite.group(1));
    }
    return open(builder(projections.load(resources, err()), resources), resources);
  }

  static Twofold open(Twofold.Builder builder, Closer resources) {
    Twofold twofold = builder.build();
    resources.<Closeable>register(twofold::close);
    return twofold;
  }
}
