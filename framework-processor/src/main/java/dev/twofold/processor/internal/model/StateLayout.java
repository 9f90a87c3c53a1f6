package dev.twofold.processor.internal.model;

import dev.twofold.processor.internal.shape.Container;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Where a projection's states hold collections.
 *
 * @param collections the list, set, deque or map in each slot
 * @param owners the records and classes that those slots belong to
 * @param objects all the records and classes in the states
 */
public record StateLayout(
    Map<String, Shape> collections, Set<ObjectShape> owners, Set<ObjectShape> objects) {
  /** Returns the layout of the state and the shared state. */
  public static StateLayout of(ProjectionModel model) {
    StateLayout layout =
        new StateLayout(new LinkedHashMap<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    layout.add(model.state());
    if (model.shared() != null) {
      layout.add(model.shared().shape());
    }
    return layout;
  }

  private void add(ObjectShape object) {
    if (objects.add(object)) {
      object.properties().forEach(property -> add(object, property.slot(), property.shape()));
    }
  }

  private void add(ObjectShape owner, String slot, Shape shape) {
    if (shape instanceof Shape.MapShape
        || (shape instanceof Shape.Sequence sequence && sequence.container() != Container.ARRAY)) {
      collections.put(slot, shape);
      owners.add(owner);
    }
    switch (shape) {
      case ObjectShape object -> add(object);
      case Shape.Polymorphic choice -> choice.subtypes().forEach(subtype -> add(subtype.shape()));
      case Shape.OptionalShape(_, Shape value) -> add(owner, slot + "/0", value);
      case Shape.Sequence(_, _, Shape element) -> add(owner, slot + "/0", element);
      case Shape.MapShape(_, _, _, Shape value) -> add(owner, slot + "/1", value);
      default -> {}
    }
  }
}
