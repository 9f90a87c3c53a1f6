package dev.twofold.processor.internal.output;

import com.palantir.javapoet.JavaFile;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.diagnostic.Reporter;
import dev.twofold.processor.internal.jvm.DefinitionWriter;
import dev.twofold.processor.internal.model.BodyFacts;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.TableModel;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.StandardLocation;

/** Writes a projection's class, script and facts. */
public final class Outputs {
  static final String FOLDER = "META-INF/twofold/";
  private static final String POSTGRES = ".postgresql.sql";
  private static final String SQLITE = ".sqlite.sql";
  private static final Pattern BEYOND_ASCII = Pattern.compile("\\P{ASCII}");

  private final ProcessingEnvironment environment;
  private final Filer filer;
  private final Reporter reporter;

  /** Creates a writer that uses the build tool's own filer, so that the tool sees each file. */
  public Outputs(ProcessingEnvironment environment, Reporter reporter) {
    this.environment = environment;
    this.filer = environment.getFiler();
    this.reporter = reporter;
  }

  /** Writes the classes, which only signatures decide. */
  public void writeSources(List<ProjectionModel> models) {
    // Printing no longer asks the compiler anything, so it can leave the compiler's thread.
    List<CompletableFuture<String>> sources = new ArrayList<>();
    for (ProjectionModel model : models) {
      JavaFile file = DefinitionWriter.write(environment, model);
      sources.add(CompletableFuture.supplyAsync(() -> ascii(file.toString())));
    }
    for (int i = 0; i < models.size(); i++) {
      writeSource(models.get(i), sources.get(i).join());
    }
  }

  private void writeSource(ProjectionModel model, String source) {
    String name = DefinitionWriter.className(model.type()).canonicalName();
    try (Writer out = filer.createSourceFile(name, model.type()).openWriter()) {
      out.write(source);
    } catch (IOException e) {
      reporter.report(Problem.at(model.type(), Message.CANNOT_WRITE, name, e));
    }
  }

  /** Writes the script, the DDL, the events' schema and the facts about bodies. */
  public void writeResources(ProjectionModel model, Findings findings) {
    String name = model.name();
    if (findings.script() != null) {
      write(script(name), findings.script(), model.type());
    }
    TableModel table = model.table();
    if (table != null) {
      write(FOLDER + name + POSTGRES, Ddl.of(table, TableModel.SqlType::postgres), model.type());
      write(FOLDER + name + SQLITE, Ddl.of(table, TableModel.SqlType::sqlite), model.type());
    }
    write(
        EventSchema.resource(name),
        PrettyJson.write(EventSchemas.of(model, findings)),
        model.type());
    String definition = DefinitionWriter.className(model.type()).canonicalName();
    write(factsFile(definition), facts(findings), model.type());
  }

  /** Returns the files that {@link #writeResources} writes. */
  static List<String> resources(
      String name, String definition, boolean hasScript, boolean hasTable) {
    List<String> files =
        new ArrayList<>(List.of(EventSchema.resource(name), factsFile(definition)));
    if (hasScript) {
      files.add(script(name));
    }
    if (hasTable) {
      files.addAll(List.of(FOLDER + name + POSTGRES, FOLDER + name + SQLITE));
    }
    return files;
  }

  static String script(String name) {
    return FOLDER + name + ".js";
  }

  private static String factsFile(String definition) {
    return definition.replace('.', '/') + ".facts";
  }

  /** Deletes a resource behind the filer's back, since a filer deletes only what it has created. */
  void delete(String path) {
    try {
      URI file = filer.getResource(StandardLocation.CLASS_OUTPUT, "", path).toUri();
      if ("file".equals(file.getScheme())) {
        Files.deleteIfExists(Path.of(file));
      }
    } catch (FileNotFoundException | NoSuchFileException alreadyGone) {
      // The build tool has cleaned up itself.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(String path, String text, Element... origins) {
    try (var out =
        filer.createResource(StandardLocation.CLASS_OUTPUT, "", path, origins).openOutputStream()) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      if (origins.length == 0) {
        throw new UncheckedIOException(e);
      }
      reporter.report(Problem.at(origins[0], Message.CANNOT_WRITE, path, e));
    }
  }

  private static String facts(Findings findings) {
    BodyFacts facts = findings.facts();
    Set<String> lines = new TreeSet<>();
    if (findings.fingerprint() != null) {
      lines.add("fingerprint " + findings.fingerprint());
    }
    if (facts.readFields() == null) {
      lines.add("readsAll");
    } else {
      facts.readFields().forEach(slot -> lines.add("reads " + slot));
    }
    facts.kinds().forEach((slot, kind) -> lines.add("kind " + slot + " " + kind));
    findings
        .compiledClasses()
        .forEach((name, digest) -> lines.add("compiled " + name + " " + digest));
    facts.exclusiveSlots().forEach(slot -> lines.add("exclusive " + slot));
    if (facts.reloadEachEvent()) {
      lines.add("reloadsEachEvent");
    }
    if (facts.emits()) {
      lines.add("emits");
    }
    if (facts.formatsDigits()) {
      lines.add("formatsDigits");
    }
    if (findings.links()) {
      lines.add("links");
    }
    if (findings.checksOrder()) {
      lines.add("checksOrder");
    }
    return String.join("\n", lines) + "\n";
  }

  /** Keeps event types and names whole, whatever encoding the compiler writes sources in. */
  private static String ascii(String source) {
    return BEYOND_ASCII
        .matcher(source)
        .replaceAll(it ->
            it.group().chars().mapToObj("\\\\u%04x"::formatted).collect(Collectors.joining()));
  }
}
