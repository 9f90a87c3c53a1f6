package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.annotations.When;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles sources in a folder with the processor and every lint, as a user's build would. */
final class Build {
  /** Takes one line, so that the lines of a source count from 1 as they are written. */
  private static final String IMPORTS =
      "import dev.twofold.annotations.*; import com.fasterxml.jackson.annotation.*;"
          + " import java.util.*; import java.math.*; import java.time.*; ";

  private static final Pattern PACKAGE = Pattern.compile("\\A(package ([\\w.]+);)?");
  private static final Pattern TYPE = Pattern.compile("\\b(?:class|record|interface|enum) (\\w+)");

  final Path sources;
  final Path classes;
  final List<String> classPath = new ArrayList<>(List.of(libraries()));
  final List<String> options = new ArrayList<>(List.of("-Xlint:all,-processing,-path,-classfile"));
  Supplier<List<Processor>> processors = () -> List.of(new TwofoldProcessor());

  Build(Path folder) throws IOException {
    Path root = Files.createTempDirectory(folder, "build");
    sources = Files.createDirectory(root.resolve("sources"));
    classes = Files.createDirectory(root.resolve("classes"));
  }

  /** Writes each source to the file that its first type names. */
  List<Path> write(String... texts) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String text : texts) {
      Matcher header = PACKAGE.matcher(text);
      Matcher type = TYPE.matcher(text);
      assertThat(header.find() && type.find()).isTrue();
      Path folder = sources.resolve(Objects.toString(header.group(2), "").replace('.', '/'));
      Path file = Files.createDirectories(folder).resolve(type.group(1) + ".java");
      files.add(Files.writeString(file, header.group() + IMPORTS + text.substring(header.end())));
    }
    return files;
  }

  /** Returns each error and warning as its line, a colon and its text. */
  List<String> diagnose(String... texts) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      List<String> all = new ArrayList<>(options);
      all.addAll(
          List.of("-d", classes.toString(), "-s", sources.toString(), "-cp", fullClassPath()));
      var task =
          compiler.getTask(
              null, files, diagnostics, all, null, files.getJavaFileObjectsFromPaths(write(texts)));
      task.setProcessors(processors.get());
      task.call();
    }
    return diagnostics.getDiagnostics().stream()
        .filter(found -> found.getKind() != Diagnostic.Kind.NOTE)
        .map(Build::describe)
        .toList();
  }

  private static String describe(Diagnostic<? extends JavaFileObject> found) {
    boolean isGenerated =
        found.getSource() != null && found.getSource().getName().contains("Twofold_");
    return (isGenerated
        ? found.toString()
        : found.getLineNumber() + ": " + found.getMessage(Locale.ROOT));
  }

  /** Compiles sources that must draw no error and no warning. */
  Build compile(String... texts) throws IOException {
    assertThat(diagnose(texts)).isEmpty();
    return this;
  }

  /** Returns what a user's build has on its class path. */
  private static String libraries() {
    return Stream.of(
            When.class,
            ProjectionDefinition.class,
            JsonParser.class,
            com.fasterxml.jackson.annotation.JsonProperty.class,
            com.fasterxml.jackson.databind.ObjectMapper.class,
            org.jdbi.v3.core.Handle.class,
            lombok.Data.class)
        .map(type -> locationOf(type).toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  String fullClassPath() {
    return classes + File.pathSeparator + String.join(File.pathSeparator, classPath);
  }

  List<ProjectionDefinition<?>> definitions() throws IOException {
    List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
    for (String entry : classPath.subList(1, classPath.size())) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), Build.class.getClassLoader());
    List<ProjectionDefinition<?>> found = new ArrayList<>();
    ServiceLoader.load(ProjectionDefinition.class, loader).forEach(found::add);
    return found;
  }

  ProjectionDefinition<?> definition() throws IOException {
    List<ProjectionDefinition<?>> all = definitions();
    assertThat(all).hasSize(1);
    return all.get(0);
  }

  Fold fold(String name) throws IOException {
    return new Fold(
        definitions().stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow());
  }

  Fold fold() throws IOException {
    return new Fold(definition());
  }
}
