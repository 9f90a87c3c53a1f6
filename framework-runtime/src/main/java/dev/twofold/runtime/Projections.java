package dev.twofold.runtime;

import dev.twofold.annotations.Target;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The projections that an instance knows, by name. */
final class Projections {
  private static final String SETUP =
      "Put dev.twofold:framework-processor on the processor path: <annotationProcessorPaths> of maven-compiler-plugin in Maven, or annotationProcessor in Gradle."
          + " The compiler ignores a processor that is only on the class path.";

  private final Map<String, ProjectionDefinition<?>> byName = new TreeMap<>();

  Projections(List<ProjectionDefinition<?>> definitions) {
    for (ProjectionDefinition<?> definition : definitions) {
      ProjectionDefinition<?> other = byName.put(definition.name(), definition);
      if (other != null && !other.stateType().equals(definition.stateType())) {
        throw new TwofoldException(
            other.stateType().getName()
                + " and "
                + definition.stateType().getName()
                + " are both named "
                + definition.name()
                + ". Rename one with @Projection(name = ...).");
      }
    }
  }

  static List<ProjectionDefinition<?>> discover(@Nullable ClassLoader loader) {
    List<ProjectionDefinition<?>> found = new ArrayList<>();
    try {
      ServiceLoader.load(ProjectionDefinition.class, loader).forEach(found::add);
    } catch (ServiceConfigurationError e) {
      throw new TwofoldException(
          "A generated projection cannot be loaded; a clean build may help: " + e.getMessage(), e);
    }
    found.addAll(ModularProjections.beside(found, loader));
    return found;
  }

  @SuppressWarnings("unchecked") // Its state type was just compared.
  static <S> ProjectionDefinition<S> find(
      Collection<ProjectionDefinition<?>> among, Class<S> type) {
    return (ProjectionDefinition<S>)
        among.stream()
            .filter(d -> d.stateType().equals(type))
            .findFirst()
            .orElseThrow(() ->
                new TwofoldException(
                    "There is no generated projection for "
                        + type.getName()
                        + ". It needs @FromAll, @FromStream or @FromCategory. "
                        + SETUP));
  }

  <S> ProjectionDefinition<S> of(Class<S> type) {
    boolean known = byName.values().stream().anyMatch(d -> d.stateType().equals(type));
    return find(known ? byName.values() : discover(type.getClassLoader()), type);
  }

  List<ProjectionDefinition<?>> all() {
    return List.copyOf(byName.values());
  }

  Optional<ProjectionDefinition<?>> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  ProjectionDefinition<?> require(String name) {
    return named(name)
        .orElseThrow(() ->
            new TwofoldException(
                "There is no projection named "
                    + name
                    + ". "
                    + (byName.isEmpty()
                        ? SETUP
                        : "There are: " + String.join(", ", byName.keySet()))));
  }

  /** Returns the named projections, or with no names all that run on the JVM. */
  List<ProjectionDefinition<?>> runnable(String... names) {
    if (byName.isEmpty()) {
      throw new TwofoldException("No projection was found. " + SETUP);
    }
    if (names.length == 0) {
      return byName.values().stream().filter(d -> d.targets().contains(Target.JVM)).toList();
    }
    List<ProjectionDefinition<?>> chosen = new ArrayList<>();
    for (String name : new LinkedHashSet<>(List.of(names))) {
      if (!require(name).targets().contains(Target.JVM)) {
        throw new TwofoldException(
            name + " runs only in KurrentDB. Add Target.JVM to its @Projection to run it here.");
      }
      chosen.add(require(name));
    }
    return List.copyOf(chosen);
  }
}
