package dev.twofold.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Write a Maven project with a projection, a fixture and a test.")
final class InitCommand extends WritingTask {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "Where the project goes. Default: here.")
  Path directory = Path.of("");

  @Option(names = "--package", paramLabel = "NAME", description = "Default: com.example.")
  String packageName = "com.example";

  @Override
  List<String> plan(NewFiles files) throws IOException {
    Starter starter = new Starter(checkedPackage(packageName), "Cart", "cart", "ItemAdded");
    Map<String, String> values = new HashMap<>(starter.values());
    values.put("version", Main.version());
    values.put("artifact", artifact());
    files.add(directory.resolve("pom.xml"), "pom.xml", values);
    files.add(starter.in(directory.resolve(Starter.SOURCE)).resolve("App.java"), "App.txt", values);
    starter.addTo(files, directory);
    files.offer(directory.resolve("README.md"), "README.txt", values);
    files.offer(directory.resolve(".mvn/jvm.config"), "jvm.config", values);
    files.offer(directory.resolve(".gitignore"), "gitignore", values);
    return List.of(
        directory.toString().isEmpty() ? "Next:" : "Next, in " + directory + ":",
        "  mvn test               tests the projection on both targets",
        "  twofold dev --watch    shows each event's effect whenever you save",
        "  mvn compile exec:java  replays the fixture into SQLite");
  }

  private String artifact() {
    String folder = Objects.toString(directory.toAbsolutePath().normalize().getFileName(), "");
    String plain = folder.replaceAll("[^\\w.]+", "-").replaceAll("^[-.]+|[-.]+$", "");
    return plain.isEmpty() ? "projections" : plain;
  }
}
