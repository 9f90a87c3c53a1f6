package dev.twofold.processor.internal.output;

import dev.twofold.annotations.Engine;
import dev.twofold.annotations.Target;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.jvm.DefinitionWriter;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.Source;
import dev.twofold.processor.internal.model.TableModel;
import dev.twofold.processor.internal.read.ProjectionReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * The list of all projections: as JSON for tools, and as the file that {@link ServiceLoader} reads.
 * A build that compiles only some files keeps the other projections, and drops those that are gone.
 */
public final class Manifest {
  private static final String PATH = Outputs.FOLDER + "manifest.json";
  private static final String SERVICES = "META-INF/services/" + DefinitionWriter.SERVICE;
  private static final int FORMAT = 1;

  private final Elements elements;

  /** By the projection's type. */
  private final Map<String, Entry> entries = new TreeMap<>();

  private final Set<String> earlierFiles = new HashSet<>();

  private record Document(int format, List<Entry> projections) {}

  private record Entry(
      String name,
      String type,
      String definition,
      List<Target> targets,
      Engine engine,
      Source source,
      ProjectionModel.Partitioning partitioning,
      List<String> eventTypes,
      boolean handlesAny,
      boolean emits,
      @Nullable String fingerprint,
      @Nullable String script,
      @Nullable TableModel table) {
    List<String> files() {
      return Outputs.resources(name, definition, script != null, table != null);
    }
  }

  /** Reads what an earlier build left. */
  public Manifest(ProcessingEnvironment environment) {
    this.elements = environment.getElementUtils();
    earlier(environment.getFiler()).forEach(entry -> entries.put(entry.type(), entry));
    entries.values().forEach(entry -> earlierFiles.addAll(entry.files()));
  }

  /** Has Jackson set itself up, which takes longer than writing a hundred files. */
  public static void preload() {
    PrettyJson.prepare(Document.class, Entry.class, EventSchema.class);
  }

  /** Drops the projections that no longer exist, and returns whether there were any. */
  public boolean dropStale() {
    return entries
        .keySet()
        .removeIf(name -> {
          TypeElement type = elements.getTypeElement(name);
          return type == null || !ProjectionReader.isProjection(type);
        });
  }

  /** Forgets what an earlier build knew of a projection that is being compiled again. */
  public void forget(TypeElement projection) {
    entries.remove(projection.getQualifiedName().toString());
  }

  /** Adds a projection, and returns its clashes with the others. */
  public List<Problem> add(ProjectionModel model, Findings findings) {
    List<Problem> problems = new ArrayList<>();
    TableModel table = model.table();
    for (Entry other : entries.values()) {
      // Some file systems ignore case, and so does SQLite.
      if (other.name().equalsIgnoreCase(model.name())) {
        problems.add(Problem.at(model.type(), Message.DUPLICATE_NAME, model.name(), other.type()));
      }
      if (table != null
          && other.table() != null
          && other.table().name().equalsIgnoreCase(table.name())) {
        problems.add(Problem.at(model.type(), Message.DUPLICATE_TABLE, table.name(), other.type()));
      }
    }
    Entry entry =
        new Entry(
            model.name(),
            model.type().getQualifiedName().toString(),
            DefinitionWriter.className(model.type()).canonicalName(),
            List.copyOf(model.targets()),
            model.engine(),
            model.source(),
            model.partitioning(),
            model.eventTypes(),
            model.any() != null,
            findings.facts().emits(),
            findings.fingerprint(),
            findings.script() == null ? null : Outputs.script(model.name()),
            table);
    entries.put(entry.type(), entry);
    return problems;
  }

  /** Writes both files, and deletes the resources of an earlier build that are no longer listed. */
  public void write(Outputs outputs) {
    outputs.write(PATH, PrettyJson.write(new Document(FORMAT, List.copyOf(entries.values()))));
    // Where a file system ignores case, a name that differs only in case is the new file's too.
    Set<String> current = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    entries.values().forEach(entry -> current.addAll(entry.files()));
    earlierFiles.stream().filter(file -> !current.contains(file)).forEach(outputs::delete);
    outputs.write(
        SERVICES,
        entries.values().stream()
            .map(entry -> entry.definition() + "\n")
            .collect(Collectors.joining()));
  }

  private static List<Entry> earlier(Filer filer) {
    try (InputStream in =
        filer.getResource(StandardLocation.CLASS_OUTPUT, "", PATH).openInputStream()) {
      return PrettyJson.read(in, Document.class).projections();
    } catch (IOException _) {
      // A filer has no way to ask whether a file exists.
      return List.of();
    }
  }
}
