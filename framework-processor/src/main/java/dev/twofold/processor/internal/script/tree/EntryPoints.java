package dev.twofold.processor.internal.script.tree;

import dev.twofold.processor.internal.shape.ObjectShape;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that the engine's callbacks evaluate. They are over the variables here, and know
 * nothing of how state is stored.
 *
 * @param event the engine's event, which also serves as the {@code Context}
 * @param result what a state publishes, if it is not just the state; null where it is filtered out
 * @param upcasts the calls, inside the others, that bring old events up to date
 */
public record EntryPoints(
    Variable state,
    Variable shared,
    Variable event,
    Expr initial,
    @Nullable Expr initialShared,
    List<Route> routes,
    @Nullable Step deleted,
    @Nullable Expr result,
    List<Expr> upcasts,
    List<Blank> blanks) {

  /** The template that gives an event's body to its reader. */
  public static final String PARSE_BODY = "$body({0})";

  /** Returns the call of each handler, for each event type that has it. */
  public List<Step> steps() {
    return Stream.concat(
            routes.stream().flatMap(route -> Stream.of(route.created(), route.handler())),
            Stream.of(deleted))
        .filter(Objects::nonNull)
        .toList();
  }

  /** A new object of one of the state's classes, such as the JVM fills when it reloads one. */
  public record Blank(ObjectShape shape, Expr creation) {}

  /** What runs for an event type; a null type stands for all others. */
  public record Route(
      @Nullable String eventType, @Nullable Expr key, @Nullable Step created, Step handler) {}

  /** A call of a handler. */
  public record Step(Expr call, boolean returnsState) {}
}
