package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.testing.internal.host.Documents;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.StringSubstitutor;

/** Files that are made from templates. None is written unless all can be. */
final class NewFiles {
  private final Map<Path, String> texts = new LinkedHashMap<>();
  private final Map<Path, String> changes = new LinkedHashMap<>();

  static String fill(String template, Map<String, String> values) throws IOException {
    return new StringSubstitutor(values, "{{", "}}")
        .setDisableSubstitutionInValues(true)
        .replace(
            Resources.toString(
                Resources.getResource(NewFiles.class, "templates/" + template), UTF_8));
  }

  void add(Path file, String template, Map<String, String> values) throws IOException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new TwofoldException(file.normalize() + " exists already. Nothing was written.");
    }
    texts.put(file.normalize(), fill(template, values));
  }

  /** As {@link #add}, for a file that a project can do without or may have its own of. */
  void offer(Path file, String template, Map<String, String> values) throws IOException {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      add(file, template, values);
    }
  }

  void set(Path file, String text) {
    (Files.exists(file) ? changes : texts).put(file.normalize(), text);
  }

  /** Writes the files, and prints their names and then some advice. */
  void write(List<String> advice, boolean json, PrintWriter out) throws IOException {
    ObjectNode report = Documents.MAPPER.createObjectNode();
    for (String verb : List.of("created", "changed")) {
      var names = report.putArray(verb);
      for (Map.Entry<Path, String> file : (verb.equals("created") ? texts : changes).entrySet()) {
        MoreFiles.createParentDirectories(file.getKey());
        Files.writeString(file.getKey(), file.getValue());
        names.add(file.getKey().toString());
        if (!json) {
          out.println(Palette.good(verb) + " " + file.getKey());
        }
      }
    }
    advice.forEach(report.putArray("next")::add);
    out.println(json ? report : "\n" + String.join("\n", advice));
  }
}
