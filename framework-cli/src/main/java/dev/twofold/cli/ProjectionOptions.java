package dev.twofold.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.io.Closer;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compile.ProjectionLoader;
import dev.twofold.testing.internal.compile.SourceCompiler;
import dev.twofold.testing.internal.compile.StaleScripts;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the projections come from. */
final class ProjectionOptions implements Configurable {
  private static final String BUNDLED_EXAMPLES = "/bundled-examples/";

  @Option(
      names = "--source",
      paramLabel = "DIR",
      description =
          "Java sources to compile on the spot. Default: the config file's, or the examples.")
  @Nullable Path source;

  @Option(
      names = "--classpath",
      paramLabel = "CP",
      description = "Classes that are already built; beside --source, its libraries.")
  @Nullable String classPath;

  @Override
  public void configure(ConfigFile config, Task command) {
    if (source == null && classPath == null) {
      source = config.source().orElse(null);
      classPath = Strings.emptyToNull(Joiner.on(File.pathSeparator).join(config.classPath()));
    }
  }

  /** Returns the files and directories that the projections are made from. */
  List<Path> inputs() throws IOException {
    List<Path> inputs = libraries();
    if (source != null) {
      inputs.add(source);
    }
    return inputs;
  }

  /** Returns the projections, in order of name. There is at least one. */
  List<ProjectionDefinition<?>> load(Closer resources, PrintWriter err) throws IOException {
    List<Path> entries = libraries();
    if (source != null) {
      entries.addFirst(compile(source, resources, err));
    }
    return load(entries, resources);
  }

  /** Returns the projections of some directories and jars, or for none the bundled examples. */
  List<ProjectionDefinition<?>> load(List<Path> entries, Closer resources) throws IOException {
    ProjectionLoader loader =
        resources.register(
            source == null && classPath == null ? examples() : ProjectionLoader.of(entries));
    List<ProjectionDefinition<?>> projections;
    try {
      projections = loader.projections();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new TwofoldException(
          "A projection cannot be loaded. Is all that it needs on --classpath? " + e.getMessage(),
          e);
    }
    if (projections.isEmpty()) {
      throw new TwofoldException(
          source != null
              ? "No type in " + source + " has @FromAll, @FromStream or @FromCategory"
              : "There is no projection on the class path "
                  + classPath
                  + ". Was it built with Twofold's annotation processor?");
    }
    projections.forEach(StaleScripts::check);
    return projections;
  }

  /** Compiles sources into a temporary directory, and returns that. */
  Path compile(Path sources, Closer resources, PrintWriter err) throws IOException {
    List<Path> files = SourceCompiler.sourcesIn(sources);
    if (files.isEmpty()) {
      throw new TwofoldException("There is no Java file in " + sources);
    }
    Path classes = resources.register(new TemporaryDirectory()).path();
    SourceCompiler.Result result = SourceCompiler.compile(files, libraries(), classes);
    result.diagnostics().forEach(err::println);
    if (!result.succeeded()) {
      boolean lacksPackage =
          result.diagnostics().stream().anyMatch(each -> each.getCode().endsWith("doesnt.exist"));
      throw new TwofoldException(
          "The sources in "
              + sources
              + " do not compile"
              + (lacksPackage
                  ? ". Give their libraries with --classpath, or as classpath in twofold.toml."
                  : ""));
    }
    return classes;
  }

  /** Returns the entries of {@code --classpath}, where {@code DIR/*} is each jar in a directory. */
  List<Path> libraries() throws IOException {
    List<Path> entries = new ArrayList<>();
    for (Path entry : ProjectionLoader.split(Objects.requireNonNullElse(classPath, ""))) {
      if (entry.endsWith("*")) {
        try (var jars =
            Files.newDirectoryStream(entry.toAbsolutePath().resolveSibling("."), "*.jar")) {
          jars.forEach(entries::add);
        }
      } else if (Files.exists(entry)) {
        entries.add(entry);
      } else {
        throw new NoSuchFileException(entry.toString());
      }
    }
    return entries;
  }

  // The launcher names the examples' own directory, whose scripts a user can open.
  private static ProjectionLoader examples() throws IOException {
    String inCheckout = System.getProperty("twofold.examples");
    return inCheckout != null
        ? ProjectionLoader.of(List.of(Path.of(inCheckout)))
        : new ProjectionLoader(List.of(requireNonNull(Main.class.getResource(BUNDLED_EXAMPLES))));
  }

  /** Returns the named projections, or all for no name. */
  static List<ProjectionDefinition<?>> choose(
      List<ProjectionDefinition<?>> all, List<String> names) {
    List<String> known = all.stream().map(ProjectionDefinition::name).toList();
    for (String name : names) {
      if (!known.contains(name)) {
        throw new TwofoldException(
            "There is no projection named " + name + ". There are: " + String.join(", ", known));
      }
    }
    return all.stream().filter(each -> names.isEmpty() || names.contains(each.name())).toList();
  }
}
