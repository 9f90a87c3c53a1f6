package dev.twofold.runtime.internal.lifecycle;

import dev.twofold.runtime.internal.replay.Listeners;
import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.model.Health;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says from threads' stacks what holds up a job that has stood still. Looking only then costs a
 * running replay nothing.
 *
 * @param event the last event that reached a handler
 */
record Stall(ProjectionDefinition<?> definition, Duration length, @Nullable SourceEvent event) {
  private static final String RUNTIME = "dev.twofold.runtime.internal.";

  /** The others run ahead of the fold or after it, so the last event says nothing about them. */
  private static final Set<String> HANDLING_AN_EVENT =
      Set.of("initial", "created", "apply", "deleted", "writeResult");

  /** Returns nothing if the job only waits for events, or for a switch of generations. */
  Optional<Health> diagnose(Thread job) {
    List<StackTraceElement> own = List.of(job.getStackTrace());
    Stream<List<StackTraceElement>> helpers =
        Thread.getAllStackTraces().entrySet().stream()
            .filter(each -> each.getKey().getName().equals(Runner.HELPER_THREAD))
            .map(each -> List.of(each.getValue()));
    return Stream.concat(Stream.of(own), helpers)
        .flatMap(stack -> inHandler(stack).stream())
        .findFirst()
        .or(() -> inListener(own))
        .or(() -> inDatabase(own));
  }

  private Optional<Health> inHandler(List<StackTraceElement> stack) {
    List<StackTraceElement> generated = within(stack, definition.getClass().getName());
    if (generated.isEmpty()) {
      return Optional.empty();
    }
    List<StackTraceElement> written = within(stack, definition.stateType().getName());
    boolean knowsEvent =
        generated.stream()
            .map(StackTraceElement::getMethodName)
            .anyMatch(HANDLING_AN_EVENT::contains);
    return stuck(
        "A handler"
            + (event != null && knowsEvent
                ? " of event %d@%s (%s)"
                    .formatted(event.sequenceNumber(), event.streamId(), event.eventType())
                : ""),
        (written.isEmpty() ? generated : written).getFirst());
  }

  private Optional<Health> inListener(List<StackTraceElement> stack) {
    List<StackTraceElement> callers = within(stack, Listeners.class.getName());
    return callers.isEmpty()
        ? Optional.empty()
        : stack.subList(0, stack.indexOf(callers.getFirst())).stream()
            .filter(frame -> !frame.getClassName().startsWith("java."))
            .filter(frame -> frame.getLineNumber() > 0)
            .reduce((_, outer) -> outer)
            .flatMap(frame -> stuck("A listener", frame));
  }

  private Optional<Health> inDatabase(List<StackTraceElement> stack) {
    boolean writing =
        stack.stream().anyMatch(frame -> frame.getClassName().startsWith(RUNTIME + "sql."));
    // Indexing a large generation takes as long as it takes.
    boolean switching = stack.stream().anyMatch(frame -> frame.getMethodName().equals("promote"));
    return writing && !switching
        ? Optional.of(
            Health.of(
                Condition.WAITING,
                "The database has not answered for "
                    + length.toSeconds()
                    + " s. Another transaction may hold a lock."))
        : Optional.empty();
  }

  private Optional<Health> stuck(String what, StackTraceElement frame) {
    return Optional.of(
        Health.of(
            Condition.STUCK,
            what
                + " has not returned for "
                + length.toSeconds()
                + " s, at "
                + frame.getFileName()
                + ":"
                + frame.getLineNumber()));
  }

  /** Returns the frames of a class and of those nested in it, innermost first. */
  private static List<StackTraceElement> within(List<StackTraceElement> stack, String type) {
    return stack.stream()
        .filter(frame -> (frame.getClassName() + "$").startsWith(type + "$"))
        .toList();
  }
}
