package dev.twofold.processor.internal.read;

import dev.twofold.annotations.Engine;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.model.HandlerMethod;
import dev.twofold.processor.internal.model.HandlerMethod.Role;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.Source;
import java.util.List;

/**
 * Refuses the signatures that KurrentDB's engine would run differently from the JVM, or not at all.
 */
final class EngineRules {
  private EngineRules() {}

  static void check(Checks checks, ProjectionModel model, List<HandlerMethod> methods) {
    for (HandlerMethod method : methods) {
      method
          .parameter(Role.HANDLE)
          .ifPresent(it -> checks.report(it.element(), Message.HANDLE_IN_SCRIPT));
    }
    if (model.deleted() != null && model.shared() != null) {
      checks.report(model.deleted().method(), Message.DELETED_WITH_SHARED);
    }
    String output = model.outputStream();
    if (output != null
        && !output.isEmpty()
        && (output.isBlank() || readsOwnResults(model, output))) {
      checks.report(model.type(), Message.BAD_OUTPUT_STREAM, output);
    }
    if (model.engine() == Engine.V2) {
      checkV2(checks, model, methods);
    }
  }

  private static void checkV2(Checks checks, ProjectionModel model, List<HandlerMethod> methods) {
    if (!model.server().isAtLeast(26, 1)) {
      checks.report(model.type(), Message.V2_NEEDS_SERVER, model.server());
    }
    methods.stream()
        .flatMap(method -> method.parameter(Role.SHARED).stream())
        .findFirst()
        .ifPresent(it ->
            checks.report(
                it.element(), Message.NOT_ON_V2, "resets shared state on each restart", "@Shared"));
    if (model.transform() != null) {
      checks.report(
          model.transform(), Message.NOT_ON_V2, "never runs transforms", Mark.TRANSFORM_BY);
    }
    if (model.filter() != null) {
      checks.report(model.filter(), Message.NOT_ON_V2, "never runs filters", Mark.FILTER_BY);
    }
    if (model.outputStream() != null) {
      checks.report(model.type(), Message.NOT_ON_V2, "writes no result streams", "@OutputState");
    }
    if (model.deleted() != null && model.source().kind() != Source.Kind.ALL) {
      checks.report(
          model.deleted().method(),
          Message.NOT_ON_V2,
          "misses soft deletes unless the source is @FromAll",
          Mark.WHEN_DELETED);
    }
  }

  private static boolean readsOwnResults(ProjectionModel model, String stream) {
    List<String> names = model.source().names();
    boolean isRead =
        switch (model.source().kind()) {
          case ALL -> !stream.startsWith("$");
          case CATEGORIES -> names.stream().anyMatch(name -> stream.startsWith(name + "-"));
          case STREAMS ->
              names.contains(stream)
                  || names.contains("$et-Result")
                  || names.stream().anyMatch(name -> ("$ce-" + stream).startsWith(name + "-"));
        };
    return isRead
        && model.routes().stream()
            .anyMatch(it -> it.eventType() == null || it.eventType().equals("Result"));
  }
}
