package dev.twofold.testing.internal.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs javac in this process, with Twofold's processor and this process's class path. */
public final class SourceCompiler {
  private SourceCompiler() {}

  /**
   * How a compilation went.
   *
   * @param diagnostics javac's errors and warnings, each of which prints in javac's form
   */
  public record Result(boolean succeeded, List<Diagnostic<? extends JavaFileObject>> diagnostics) {}

  /** Returns the Java files in a directory and below it, in order of name. */
  public static List<Path> sourcesIn(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().endsWith(".java") && Files.isRegularFile(file))
          .sorted()
          .toList();
    }
  }

  /**
   * Compiles source files.
   *
   * @param libraries further directories and jars to compile against; their processors run too
   * @param out where the classes, the scripts and the generated sources go
   */
  public static Result compile(List<Path> sources, List<Path> libraries, Path out)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new IOException(
          "Compiling needs a JDK, but " + System.getProperty("java.home") + " has no compiler");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
      List<Path> classPath =
          new ArrayList<>(ProjectionLoader.split(System.getProperty("java.class.path")));
      classPath.addAll(libraries);
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, classPath);
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      files.setLocationFromPaths(
          StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(out)));
      boolean succeeded =
          javac
              .getTask(
                  null,
                  files,
                  diagnostics,
                  List.of("-g", "-parameters", "-Xmaxerrs", "1000"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources))
              .call();
      List<Diagnostic<? extends JavaFileObject>> reported = diagnostics.getDiagnostics();
      // javac reports a file that is not UTF-8 as an error, yet calls the compilation a success.
      return new Result(
          succeeded && reported.stream().noneMatch(each -> each.getKind() == Diagnostic.Kind.ERROR),
          reported);
    }
  }
}
