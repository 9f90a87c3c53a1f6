package dev.twofold.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.compile.ProjectionLoader;
import dev.twofold.testing.internal.compile.SourceCompiler;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import dev.twofold.testing.internal.host.Fixtures;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Source texts that have been through javac and the processor. */
public final class Program implements AutoCloseable {
  private static final Pattern PACKAGE =
      Pattern.compile("^\\s*package [\\w.]+;", Pattern.MULTILINE);
  private static final Pattern FIRST_TYPE =
      Pattern.compile("\\b(?:class|record|enum|interface)\\s+([\\p{L}_$][\\p{L}\\p{N}_$]*)");
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile("^public (?:\\w+ )*?" + FIRST_TYPE, Pattern.MULTILINE);
  private static final String USUAL_IMPORTS =
      Stream.of(
              "dev.twofold.annotations",
              "com.fasterxml.jackson.annotation",
              "java.math",
              "java.time",
              "java.time.format",
              "java.time.temporal",
              "java.util",
              "java.util.function",
              "java.util.regex",
              "java.util.stream")
          .map(name -> "import " + name + ".*; ")
          .collect(joining());

  private final TemporaryDirectory directory = new TemporaryDirectory();
  private final List<CompileError> errors = new ArrayList<>();
  private final ProjectionLoader loader;

  /**
   * Compiles source texts. One with no {@code package} line is put in package {@code test} and gets
   * the usual imports, without moving its lines.
   */
  static Program of(List<String> sources) {
    try {
      return new Program(sources);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Program(List<String> sources) throws IOException {
    Path classes = directory.path().resolve("classes");
    try {
      List<Path> files = new ArrayList<>();
      for (String source : sources) {
        files.add(
            write(
                source, Files.createDirectory(directory.path().resolve("source" + files.size()))));
      }
      for (var diagnostic : SourceCompiler.compile(files, List.of(), classes).diagnostics()) {
        if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
          errors.add(toError(diagnostic));
        }
      }
    } catch (IOException | RuntimeException e) {
      directory.close();
      throw e;
    }
    loader = ProjectionLoader.of(List.of(classes));
  }

  private static Path write(String source, Path folder) throws IOException {
    Matcher type = PUBLIC_TYPE.matcher(source);
    if (!type.find()) {
      type = FIRST_TYPE.matcher(source);
      assertThat(type.find()).as("a type in %s", source).isTrue();
    }
    String text =
        PACKAGE.matcher(source).find() ? source : "package test; " + USUAL_IMPORTS + source;
    return Files.writeString(folder.resolve(type.group(1) + ".java"), text);
  }

  private static CompileError toError(Diagnostic<? extends JavaFileObject> error)
      throws IOException {
    JavaFileObject source = error.getSource();
    long line = error.getLineNumber();
    String file = source == null ? "" : Path.of(source.getName()).getFileName().toString();
    String code =
        line < 1
            ? ""
            : source.getCharContent(true).toString().lines().skip(line - 1).findFirst().orElse("");
    return new CompileError(
        file,
        line,
        code.strip(),
        error.getMessage(Locale.ROOT),
        error.getCode().equals("compiler.err.proc.messager"));
  }

  public List<CompileError> errors() {
    return errors;
  }

  /** Returns the only projection. */
  public ProjectionDefinition<?> projection() {
    List<ProjectionDefinition<?>> all = loader.projections();
    assertThat(all).as("projections").hasSize(1);
    return all.get(0);
  }

  /** Returns a projection by its name, which by default is the class's name in kebab case. */
  public ProjectionDefinition<?> projection(String name) {
    return loader.projections().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No projection " + name));
  }

  /** Returns a projection's JavaScript. */
  public String script(String name) {
    return Script.of(projection(name)).text();
  }

  /** Runs the only projection on every host. They must agree. */
  public Run run(String events) {
    return Run.onEveryHost(projection(), Fixtures.parse(events));
  }

  /** Runs a projection on every host. They must agree. */
  public Run run(String name, String events) {
    return Run.onEveryHost(projection(name), Fixtures.parse(events));
  }

  @Override
  public void close() {
    try (directory) {
      loader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
