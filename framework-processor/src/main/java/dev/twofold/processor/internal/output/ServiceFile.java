package dev.twofold.processor.internal.output;

import dev.twofold.processor.internal.jvm.DefinitionWriter;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.read.ProjectionReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * The list of projections that {@link ServiceLoader} reads. A build that compiles only some files
 * keeps the other projections in it, and drops those that are gone.
 */
public final class ServiceFile {
  private static final String PATH = "META-INF/services/" + DefinitionWriter.SERVICE;
  private static final Pattern ENTRY = Pattern.compile("(\\S+) # (\\S+) (\\S+)");

  private final Elements elements;

  /** By the name of the generated class. */
  private final Map<String, Entry> entries = new TreeMap<>();

  private record Entry(String projection, String name) {}

  /** Reads what an earlier build left. */
  public ServiceFile(ProcessingEnvironment environment) {
    this.elements = environment.getElementUtils();
    ENTRY
        .matcher(earlierText(environment.getFiler()))
        .results()
        .forEach(line -> entries.put(line.group(1), new Entry(line.group(2), line.group(3))));
  }

  /** Drops the projections that no longer exist, and returns whether there were any. */
  public boolean dropStale() {
    return entries
        .values()
        .removeIf(
            entry -> {
              TypeElement type = elements.getTypeElement(entry.projection());
              return type == null || !ProjectionReader.isProjection(type);
            });
  }

  /** Forgets what an earlier build knew of a projection that is being compiled again. */
  public void forget(TypeElement projection) {
    entries.remove(DefinitionWriter.className(projection).canonicalName());
  }

  /** Adds a projection, unless its name is taken; then it returns the type that has the name. */
  public Optional<String> add(ProjectionModel model) {
    // Scripts are files, and some file systems ignore case.
    Optional<String> owner =
        entries.values().stream()
            .filter(entry -> entry.name().equalsIgnoreCase(model.name()))
            .map(Entry::projection)
            .findFirst();
    if (owner.isEmpty()) {
      entries.put(
          DefinitionWriter.className(model.type()).canonicalName(),
          new Entry(model.type().getQualifiedName().toString(), model.name()));
    }
    return owner;
  }

  /** Writes the list. */
  public void write(Outputs outputs) {
    StringBuilder text = new StringBuilder();
    entries.forEach(
        (definition, entry) ->
            text.append(definition + " # " + entry.projection() + " " + entry.name() + "\n"));
    outputs.write(PATH, text.toString());
  }

  private static String earlierText(Filer filer) {
    try (InputStream in =
        filer.getResource(StandardLocation.CLASS_OUTPUT, "", PATH).openInputStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      // A filer has no way to ask whether a file exists.
      return "";
    }
  }
}
