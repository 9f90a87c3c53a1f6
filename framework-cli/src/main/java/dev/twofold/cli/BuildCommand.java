package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "build",
    description = "Compile projections into classes, scripts and a gaffer.toml.")
final class BuildCommand extends Task {
  private static final String SCRIPTS = "META-INF/twofold";

  @Mixin final ProjectionOptions projections = new ProjectionOptions();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the output goes. It serves as --classpath for other commands.")
  @Nullable Path directory;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Override
  boolean perform(Closer resources) throws IOException {
    if (projections.source == null || directory == null) {
      throw wrongUsage("Give both --source DIR and --out DIR");
    }
    // Compiled elsewhere first, so that a failed build leaves the last good one as it was.
    Path classes = projections.compile(projections.source, resources, err());
    List<Path> classPath = projections.libraries();
    classPath.addFirst(classes);
    List<ProjectionDefinition<?>> built = projections.load(classPath, resources);

    List<ProjectionDefinition<?>> scripted =
        built.stream()
            .filter(each -> Files.exists(classes.resolve(each.scriptResource())))
            .toList();
    GafferFiles.write(scripted, ConfigFile.find(configFile).fixtures(), classes)
        .writeTo(Files.createDirectories(directory));
    replaceOutput(classes, directory);
    ObjectNode report = JsonOutput.object();
    for (ProjectionDefinition<?> projection : built) {
      if (scripted.contains(projection)) {
        String script = directory.resolve(projection.scriptResource()).toString();
        report.putObject(projection.name()).put("script", script);
      } else if (!projection.targets().contains(Target.JS)) {
        report.putObject(projection.name()).putNull("script");
      }
    }
    if (json) {
      out().println(report);
    } else {
      report.forEachEntry(
          (name, entry) -> out().println(name + ": " + entry.get("script").asText("JVM only")));
    }
    return true;
  }

  private static void replaceOutput(Path classes, Path directory) throws IOException {
    for (Path old : List.of(directory.resolve(SCRIPTS), GafferFiles.folderIn(directory))) {
      if (Files.exists(old)) {
        MoreFiles.deleteRecursively(old, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
    // Generated Java stays behind: inside --source, the next build would compile it twice.
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file :
          files
              .filter(each -> Files.isRegularFile(each) && !each.toString().endsWith(".java"))
              .toList()) {
        Path copy = directory.resolve(classes.relativize(file));
        MoreFiles.createParentDirectories(copy);
        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
