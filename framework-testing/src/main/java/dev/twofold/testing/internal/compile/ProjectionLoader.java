package dev.twofold.testing.internal.compile;

import com.google.common.base.Splitter;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Loads the projections of classes that are not on this process's class path. */
public final class ProjectionLoader extends URLClassLoader {
  /** Takes directories and jars. */
  public ProjectionLoader(List<URL> classPath) {
    super("projections", classPath.toArray(URL[]::new), ProjectionLoader.class.getClassLoader());
  }

  /** Returns a loader over directories and jars. */
  public static ProjectionLoader of(List<Path> classPath) throws MalformedURLException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    return new ProjectionLoader(urls);
  }

  /** Returns the entries of a class path that is written as for {@code java -cp}. */
  public static List<Path> split(String classPath) {
    return Splitter.on(File.pathSeparatorChar)
        .omitEmptyStrings()
        .splitToStream(classPath)
        .map(Path::of)
        .toList();
  }

  /** Returns this loader's own projections, in order of name. */
  public List<ProjectionDefinition<?>> projections() {
    return ServiceLoader.load(ProjectionDefinition.class, this).stream()
        .filter(provider -> equals(provider.type().getClassLoader()))
        .<ProjectionDefinition<?>>map(ServiceLoader.Provider::get)
        .sorted(Comparator.comparing(ProjectionDefinition::name))
        .toList();
  }

  /**
   * Prefers its own scripts and other files to those of a namesake on this process's class path.
   */
  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }
}
