package dev.twofold.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import dev.twofold.processor.internal.output.EventSchema;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.runtime.spi.TableSchema;
import dev.twofold.testing.internal.events.Schemas;
import dev.twofold.testing.internal.events.Wants;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Script;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What {@code info} says of a projection. */
record Profile(ProjectionDefinition<?> projection) {
  private static final int LABEL_WIDTH = 13;

  void print(PrintWriter out) {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    rows.put("Class", List.of(projection.stateType().getName()));
    rows.put("Source", List.of(Wants.source(projection)));
    rows.put(
        "States", List.of(partitioning() + (projection.hasShared() ? ", and a shared one" : "")));
    rows.put("Handles", handlers());
    rows.put("Output", outputs());
    rows.put("Targets", List.of(String.join(", ", targets())));
    rows.put(
        "Script",
        Script.location(projection).stream()
            .map(_ -> Words.count(Script.of(projection).text().lines().count(), "line"))
            .map(size -> size + " for engine " + projection.engine() + "; --script prints it")
            .toList());
    rows.put("Fingerprint", List.of(projection.fingerprint()));
    out.println(Palette.strong(projection.name()));
    rows.forEach((label, lines) -> {
      for (int i = 0; i < lines.size(); i++) {
        String head = Strings.padEnd(i == 0 ? label : "", LABEL_WIDTH, ' ');
        out.println("  " + Palette.faint(head) + Words.printable(lines.get(i)));
      }
    });
  }

  ObjectNode toJson() {
    ObjectNode json =
        Documents.MAPPER.createObjectNode().put("class", projection.stateType().getName());
    json.set("source", Documents.MAPPER.valueToTree(projection.selector()));
    json.put("partitioning", projection.partitioning().name());
    json.set("reads", Documents.MAPPER.valueToTree(fieldsByType()));
    json.put("handlesAny", projection.handlesAny())
        .put("handlesDeleted", projection.handlesDeleted())
        .put("shared", projection.hasShared())
        .put("results", projection.hasResults())
        .put("emits", projection.emits())
        .put("sql", projection.usesSql());
    json.set("table", Documents.MAPPER.valueToTree(projection.table()));
    targets().forEach(json.putArray("targets")::add);
    return json.put("engine", projection.engine().name())
        .put("script", Script.location(projection).isEmpty() ? null : projection.scriptResource())
        .put("fingerprint", projection.fingerprint());
  }

  private List<String> targets() {
    return projection.targets().stream().sorted().map(Enum::name).toList();
  }

  private String partitioning() {
    return switch (projection.partitioning()) {
      case NONE -> "one";
      case BY_STREAM -> "one for each stream";
      case BY_KEY -> "one for each key";
    };
  }

  private Map<String, List<String>> fieldsByType() {
    EventSchema schema = Schemas.of(projection);
    Map<String, List<String>> fields = new LinkedHashMap<>();
    for (EventSchema.Event event : schema.events()) {
      fields.put(
          Objects.requireNonNullElse(event.type(), "$any"),
          Stream.concat(
                  Schemas.readFields(schema, event.bodies()),
                  Schemas.readFields(schema, event.metadata()).map(name -> "metadata." + name))
              .toList());
    }
    return fields;
  }

  private List<String> handlers() {
    List<String> lines = new ArrayList<>();
    fieldsByType()
        .forEach((type, fields) ->
            lines.add(
                (type.equals("$any") ? "any other type" : type)
                    + (fields.isEmpty() ? "" : ", reading " + String.join(", ", fields))));
    if (projection.handlesDeleted()) {
      lines.add("a stream's deletion");
    }
    return lines;
  }

  private List<String> outputs() {
    List<String> lines = new ArrayList<>();
    TableSchema table = projection.table();
    if (table != null) {
      List<String> columns =
          Stream.concat(table.keys().stream(), table.columns().stream())
              .map(TableSchema.Column::name)
              .distinct()
              .toList();
      lines.add("the table " + table.name() + " (" + String.join(", ", columns) + ")");
    }
    if (projection.usesSql()) {
      lines.add("its own SQL");
    }
    if (projection.hasResults()) {
      lines.add("results");
    }
    if (projection.emits()) {
      lines.add("emitted events");
    }
    return lines;
  }
}
