package dev.twofold.processor.internal.model;

import dev.twofold.annotations.Engine;
import dev.twofold.annotations.Target;
import dev.twofold.processor.internal.shape.ObjectShape;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A projection, as its annotations and signatures give it.
 *
 * @param type the annotated type
 * @param state the shape of {@code type}
 * @param partitionMethods the {@code @PartitionBy} methods
 * @param handlers the {@code @When} methods, in source order
 * @param routes what is called for each event type; a route for all other types comes last
 * @param init the {@code @Init} method of the state; without one, the no-argument constructor
 * @param filter an instance method that tests the state, or a static one that takes the result
 * @param outputStream null without {@code @OutputState}; empty for the default stream
 */
public record ProjectionModel(
    TypeElement type,
    String name,
    Engine engine,
    Set<Target> targets,
    ServerVersion server,
    Source source,
    ObjectShape state,
    Partitioning partitioning,
    List<HandlerMethod> partitionMethods,
    List<HandlerMethod> handlers,
    @Nullable HandlerMethod any,
    @Nullable HandlerMethod created,
    @Nullable HandlerMethod deleted,
    List<Route> routes,
    @Nullable ExecutableElement init,
    @Nullable SharedState shared,
    @Nullable ExecutableElement transform,
    @Nullable ExecutableElement filter,
    @Nullable String outputStream,
    @Nullable HandlerMethod reset,
    @Nullable TableModel table) {

  /** How events are divided among states. */
  public enum Partitioning {
    NONE,
    BY_STREAM,
    BY_KEY
  }

  /** Returns whether a script is wanted. */
  public boolean targetsScript() {
    return targets.contains(Target.JS);
  }

  /** Returns the event types that have a route of their own. */
  public List<String> eventTypes() {
    return routes.stream().map(Route::eventType).filter(Objects::nonNull).toList();
  }

  /** Returns whether results are published. */
  public boolean hasResults() {
    return transform != null || filter != null || outputStream != null;
  }

  /** Returns whether a method takes a database handle. */
  public boolean usesSql() {
    return Stream.concat(handlers.stream(), Stream.of(any, created, deleted, reset))
        .anyMatch(
            method -> method != null && method.parameter(HandlerMethod.Role.HANDLE).isPresent());
  }
}
