package dev.twofold.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the projections of named modules. {@link java.util.ServiceLoader} ignores a module's list
 * of them, and would have users repeat each in a {@code provides} clause.
 */
final class ModularProjections {
  private static final String LIST = "META-INF/services/" + ProjectionDefinition.class.getName();

  private ModularProjections() {}

  /** Returns the listed projections that have not been found already. */
  static List<ProjectionDefinition<?>> beside(
      List<ProjectionDefinition<?>> found, @Nullable ClassLoader given) {
    ClassLoader loader = Objects.requireNonNullElse(given, ClassLoader.getSystemClassLoader());
    Set<String> names = listed(loader);
    found.forEach(known -> names.remove(known.getClass().getName()));
    List<ProjectionDefinition<?>> others = new ArrayList<>();
    for (String name : names) {
      try {
        others.add((ProjectionDefinition<?>) loader.loadClass(name).getConstructor().newInstance());
      } catch (ReflectiveOperationException e) {
        throw new TwofoldException(
            name + " cannot be loaded. Does its module-info open its package? " + e, e);
      }
    }
    return others;
  }

  private static Set<String> listed(ClassLoader loader) {
    Set<String> names = new TreeSet<>();
    try {
      for (URL list : Collections.list(loader.getResources(LIST))) {
        IOUtils.toString(list, UTF_8)
            .lines()
            .map(line -> line.replaceFirst("#.*", "").strip())
            .filter(name -> !name.isEmpty())
            .forEach(names::add);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return names;
  }
}
