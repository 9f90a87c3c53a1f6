package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Comparator.comparingInt;

import com.google.common.base.Joiner;
import dev.twofold.processor.internal.read.Settings;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.testing.internal.compile.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "scaffold",
    description = "Add a projection, its test and its fixture to a Maven or Gradle project.")
final class ScaffoldCommand extends WritingTask {
  /** The templates import these. */
  private static final Set<String> TAKEN =
      Set.of("ForEachStream", "FromCategory", "Path", "Scenario", "String", "Test", "When");

  @Parameters(paramLabel = "NAME", description = "Such as OrderTotals, or order-totals.")
  String name = "";

  @Option(
      names = "--package",
      paramLabel = "NAME",
      description = "Default: the project's topmost package.")
  @Nullable String packageName;

  @Option(
      names = "--category",
      paramLabel = "NAME",
      description = "The category that it reads. Default: the name's first word.")
  @Nullable String category;

  @Option(
      names = "--event",
      paramLabel = "TYPE",
      description = "The event that it handles. Default: ItemAdded.")
  String event = "ItemAdded";

  @Option(names = "--dir", paramLabel = "DIR", description = "The project. Default: here.")
  Path project = Path.of("");

  @Override
  List<String> plan(NewFiles files) throws IOException {
    String className = Starter.className(name);
    for (String type : List.of(className, event)) {
      check(
          type.matches("[A-Z][A-Za-z0-9]*") && !TAKEN.contains(type),
          "\"" + type + "\" cannot name the class. Take a name such as OrderTotals");
    }
    check(!className.equals(event), "The projection and its event need different names");
    String source = Objects.requireNonNullElse(category, firstWord(className));
    check(source.matches("[\\w.]+"), "A category has letters, digits, . and _, unlike " + source);
    Path buildFile = buildFile();
    Starter starter =
        new Starter(
            checkedPackage(packageName == null ? topPackage() : packageName),
            className,
            source,
            event);
    starter.addTo(files, project);
    List<String> advice = new ArrayList<>(missingFrom(buildFile));
    advice.add("Next: twofold dev " + starter.name() + " --watch");
    return advice;
  }

  private static String firstWord(String className) {
    return Settings.defaultName(className).replaceFirst("-.*", "");
  }

  private Path buildFile() {
    return Stream.of("pom.xml", "build.gradle.kts", "build.gradle")
        .map(project::resolve)
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(() ->
            new TwofoldException(
                project.toAbsolutePath()
                    + " has no pom.xml or build.gradle. For a new project, use: twofold init"));
  }

  private String topPackage() throws IOException {
    Path root = project.resolve(Starter.SOURCE);
    return (Files.isDirectory(root) ? SourceCompiler.sourcesIn(root) : List.<Path>of())
        .stream()
            .flatMap(file -> Stream.ofNullable(root.relativize(file).getParent()))
            .min(comparingInt(Path::getNameCount))
            .map(Joiner.on('.')::join)
            .orElse("com.example");
  }

  private static List<String> missingFrom(Path buildFile) throws IOException {
    String build = Files.readString(buildFile, ISO_8859_1);
    List<String> lines = new ArrayList<>();
    for (List<String> need :
        List.of(
            List.of("framework-runtime", "as a dependency"),
            List.of("framework-processor", "on the annotation processor path"),
            List.of("framework-testing", "as a test dependency, with JUnit Jupiter"))) {
      if (!build.contains(need.getFirst())) {
        lines.add(
            "%s needs dev.twofold:%s:%s %s, unless it inherits that."
                .formatted(buildFile, need.getFirst(), Main.version(), need.get(1)));
      }
    }
    return lines;
  }
}
