package dev.twofold.testing.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.annotations.Engine;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Optional;

/** A projection's JavaScript, and the engine that it is written for. */
public record Script(String name, String text, Engine engine) {
  /** Reads the script that was generated beside a projection's classes. */
  public static Script of(ProjectionDefinition<?> projection) {
    URL resource =
        location(projection)
            .orElseThrow(() ->
                new HostException(
                    projection.targets().contains(Target.JS)
                        ? projection.name()
                            + " has no script. Compile it with javac, which generates "
                            + projection.scriptResource()
                            + "."
                        : projection.name() + " runs only on the JVM, so it has no script"));
    try (InputStream in = resource.openStream()) {
      return new Script(
          projection.name(), new String(in.readAllBytes(), UTF_8), projection.engine());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns where a projection's script is, if it has one. */
  public static Optional<URL> location(ProjectionDefinition<?> projection) {
    return Optional.ofNullable(
        projection.getClass().getClassLoader().getResource(projection.scriptResource()));
  }

  /** Returns the engine's number, as KurrentDB's tools write it. */
  int engineVersion() {
    return switch (engine) {
      case V1 -> 1;
      case V2 -> 2;
    };
  }
}
