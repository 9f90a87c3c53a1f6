package dev.twofold.cli;

import com.google.common.io.Closer;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  @Mixin final EnvironmentOptions environment = new EnvironmentOptions();

  @Override
  final void configure() throws IOException {
    database = environment.or(database, "db");
    if (!events.isGiven()) {
      events.kurrentDb = environment.or(null, "kurrentdb");
    }
  }

  /** Returns the server to ask, if that was chosen or there is no store. */
  final Optional<ServerReport> server(boolean chosen, Closer resources) {
    if (events.kurrentDb == null) {
      if (chosen) {
        throw wrongUsage("Give the server with --kurrentdb URL or --env NAME");
      }
      return Optional.empty();
    }
    if (!chosen && database != null) {
      return Optional.empty();
    }
    Deployer server = Deployer.connect(events.kurrentDb);
    resources.<Closeable>register(server::close);
    return Optional.of(new ServerReport(server, out()));
  }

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
