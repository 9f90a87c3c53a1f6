package dev.twofold.processor.internal.shape;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * How an object is built from JSON: the creator is called, then each other property that is present
 * is assigned, in the order of the properties.
 *
 * @param creator a constructor or a static factory; null in output, and for a class in state that
 *     has no constructor without parameters, which is allocated without running one
 */
public record Construction(@Nullable ExecutableElement creator, List<Argument> arguments) {
  /**
   * An argument of the creator.
   *
   * @param property null for an ignored one, which gets null, zero or false
   */
  public record Argument(TypeMirror type, @Nullable Property property) {}

  /** Returns whether a property reaches the object through the creator. */
  public boolean takes(Property property) {
    return arguments.stream().anyMatch(argument -> property.equals(argument.property()));
  }
}
