package dev.twofold.processor.internal.script.backend;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.ProjectionModel.Partitioning;
import dev.twofold.processor.internal.model.Source;
import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the engine's chain of calls: the source, the partitioning, the handlers and the result.
 */
final class ChainWriter {

  private final Script script;
  private final ProjectionModel model;
  private final EntryPoints entries;
  private final Plan plan;
  private final CallbackWriter callbacks;

  ChainWriter(
      Script script,
      ProjectionModel model,
      EntryPoints entries,
      Plan plan,
      CallbackWriter callbacks) {
    this.script = script;
    this.model = model;
    this.entries = entries;
    this.plan = plan;
    this.callbacks = callbacks;
  }

  String write() {
    Lines calls = new Lines();
    if (plan.keysByFunction()) {
      calls.add(".partitionBy(" + partitioner() + ")");
    } else if (model.partitioning() == Partitioning.BY_STREAM) {
      calls.add(".foreachStream()");
    }
    calls.add(".when(" + handlers().block() + ")");
    Expr result = entries.result();
    if (result != null) {
      calls.add(".transformBy(" + callbacks.result(result) + ")");
    }
    String stream = model.outputStream();
    if (stream != null) {
      calls.add(
          stream.isEmpty()
              ? ".outputState()"
              : ".outputState().outputTo(" + Js.quote(stream) + ")");
    }
    return new Lines().add(source()).addIndented(calls) + ";";
  }

  private String source() {
    Source source = model.source();
    if (plan.filtersSource() || source.kind() == Source.Kind.ALL) {
      return "fromAll()";
    }
    String names = Js.list(source.names().stream().map(Js::string).toList());
    boolean isOne = source.names().size() == 1;
    if (source.kind() == Source.Kind.CATEGORIES) {
      return isOne ? "fromCategory(" + names + ")" : "fromCategory([" + names + "])";
    }
    return isOne ? "fromStream(" + names + ")" : "fromStreams([" + names + "])";
  }

  private Lines handlers() {
    Lines lines = new Lines().add("$init: " + callbacks.initial() + ",");
    Expr shared = entries.initialShared();
    if (shared != null) {
      lines.add("$initShared: " + callbacks.initialShared(shared) + ",");
    }
    if (plan.usesAny()) {
      lines.add(
          "$any: "
              + callbacks.handler(entries.routes(), plan.keysByFunction() ? "" : skipTest())
              + ",");
    } else {
      for (EntryPoints.Route route : entries.routes()) {
        lines.add(
            Js.key(requireNonNull(route.eventType()))
                + ": "
                + callbacks.handler(List.of(route), "")
                + ",");
      }
    }
    EntryPoints.Step deleted = entries.deleted();
    if (deleted != null) {
      lines.add(
          "$deleted: "
              + callbacks.deleted(deleted, plan.filtersSource() ? "!(" + sourceTest() + ")" : "")
              + ",");
    }
    return lines;
  }

  /** The engine may ask for the key of an event that has no handler. */
  private String partitioner() {
    Frame frame = Frame.forKey(script);
    frame.declare(entries.event());
    Lines lines = new Lines();
    if (plan.usesAny()) {
      lines.add("if (" + skipTest() + ") return null;");
    }
    if (model.partitioning() == Partitioning.BY_STREAM) {
      return "(event) => " + lines.add("return event.streamId;").block();
    }
    Lines otherwise = new Lines().add("return null;");
    for (EntryPoints.Route route : entries.routes()) {
      Expr key = route.key();
      Frame inner = frame.inner();
      Lines code =
          key == null
              ? new Lines().add("return null;")
              : inner.statement("return " + inner.js(key).text() + ";");
      if (route.eventType() == null) {
        otherwise = code;
      } else {
        lines.add("if (event.eventType === " + Js.quote(route.eventType()) + ") " + code.block());
      }
    }
    return "(event) => " + lines.add(otherwise).block();
  }

  /** Returns the test for an event that {@code $any} gets and the projection does not. */
  private String skipTest() {
    List<String> tests = new ArrayList<>();
    if (entries.routes().stream().allMatch(route -> route.eventType() != null)) {
      List<Js> types =
          entries.routes().stream()
              .map(route -> Js.string(requireNonNull(route.eventType())))
              .toList();
      tests.add(
          types.size() == 1
              ? "event.eventType !== " + Js.list(types)
              : "![" + Js.list(types) + "].includes(event.eventType)");
    } else {
      tests.add("event.eventType[0] === \"$\"");
    }
    tests.add("event.streamId[0] === \"$\"");
    if (plan.filtersSource()) {
      tests.add("!(" + sourceTest() + ")");
    }
    return String.join(" || ", tests);
  }

  private String sourceTest() {
    boolean areCategories = model.source().kind() == Source.Kind.CATEGORIES;
    return model.source().names().stream()
        .map(name -> {
          if (areCategories || name.startsWith("$ce-")) {
            return "event.streamId.startsWith("
                + Js.quote((areCategories ? name : name.substring(4)) + "-")
                + ")";
          }
          return name.startsWith("$et-")
              ? "event.eventType === " + Js.quote(name.substring(4))
              : "event.streamId === " + Js.quote(name);
        })
        .collect(joining(" || "));
  }
}
