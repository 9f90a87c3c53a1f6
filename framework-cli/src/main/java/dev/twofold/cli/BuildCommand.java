package dev.twofold.cli;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.host.GafferConfig;
import dev.twofold.testing.internal.host.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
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

  @Override
  boolean perform(Closer resources) throws IOException {
    if (projections.source == null || directory == null) {
      throw wrongUsage("Give both --source DIR and --out DIR");
    }
    // Compiled elsewhere first, so that a failed build leaves the last good one as it was.
    Path classes = projections.compile(projections.source, resources, err());
    List<Path> classPath = projections.libraries();
    classPath.add(0, classes);
    List<ProjectionDefinition<?>> built = projections.load(classPath, resources);

    GafferConfig config = new GafferConfig();
    List<String> lines = new ArrayList<>();
    for (ProjectionDefinition<?> projection : built) {
      if (Files.exists(classes.resolve(projection.scriptResource()))) {
        config.add(Script.of(projection), projection.scriptResource());
        lines.add(projection.name() + ": " + directory.resolve(projection.scriptResource()));
      } else if (!projection.targets().contains(Target.JS)) {
        lines.add(projection.name() + ": JVM only");
      }
    }
    config.writeTo(Files.createDirectories(directory));
    replaceOutput(classes, directory);
    lines.forEach(out()::println);
    return true;
  }

  private static void replaceOutput(Path classes, Path directory) throws IOException {
    if (Files.exists(directory.resolve(SCRIPTS))) {
      MoreFiles.deleteRecursively(directory.resolve(SCRIPTS), RecursiveDeleteOption.ALLOW_INSECURE);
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
