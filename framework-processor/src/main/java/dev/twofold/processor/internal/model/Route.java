package dev.twofold.processor.internal.model;

import dev.twofold.processor.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * What is called for an event of one type.
 *
 * @param eventType null for every type that has no route of its own
 * @param key the partition method, if the projection has any
 * @param keyShape the shape of what it returns: a scalar, an enum, or a record of such keys
 * @param created the {@code @WhenCreated} method, if there is one
 */
public record Route(
    @Nullable String eventType,
    @Nullable Call key,
    @Nullable Shape keyShape,
    @Nullable Call created,
    Call handler) {

  /**
   * A method, and what its arguments are decoded as.
   *
   * @param body null without a body parameter. Where the parameter is an interface that several
   *     event classes share, this is the shape of the class that this route's events have.
   * @param metadata null without a metadata parameter
   * @param upcast the static method whose result, never null, is the body argument; then {@code
   *     body} is null
   */
  public record Call(
      HandlerMethod target,
      @Nullable Shape body,
      @Nullable Shape metadata,
      @Nullable Call upcast) {}
}
