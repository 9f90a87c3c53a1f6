package dev.twofold.processor.internal.jvm;

import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import java.util.HashSet;
import java.util.Set;

/** Decides which events can be decoded once for several projections. */
final class Sharing {
  private Sharing() {}

  /** Returns whether the class alone says how a body is read, and no handler can change it. */
  static boolean isShareable(Shape body) {
    return body instanceof ObjectShape object
        && object.element().getTypeParameters().isEmpty()
        && isImmutable(object, new HashSet<>());
  }

  private static boolean isImmutable(Shape shape, Set<ObjectShape> seen) {
    return switch (shape) {
      case Shape.Scalar _, Shape.EnumShape _ -> true;
      case Shape.OptionalShape optional -> isImmutable(optional.value(), seen);
      case ObjectShape object ->
          !seen.add(object)
              || (object.isRecord()
                  && object.properties().size() == object.element().getRecordComponents().size()
                  && object.properties().stream().allMatch(it -> isImmutable(it.shape(), seen)));
      default -> false;
    };
  }
}
