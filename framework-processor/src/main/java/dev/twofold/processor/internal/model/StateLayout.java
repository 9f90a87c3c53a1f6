package dev.twofold.processor.internal.model;

import dev.twofold.processor.internal.shape.Container;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Where a projection's states hold collections.
 *
 * @param collections the list, set, deque or map in each slot
 * @param owners the records and classes that those slots belong to
 */
public record StateLayout(Map<String, Shape> collections, Set<ObjectShape> owners) {
  /** Returns the layout of the state and the shared state. */
  public static StateLayout of(ProjectionModel model) {
    StateLayout layout = new StateLayout(new LinkedHashMap<>(), new LinkedHashSet<>());
    Set<ObjectShape> seen = new HashSet<>();
    layout.add(model.state(), seen);
    if (model.shared() != null) {
      layout.add(model.shared().shape(), seen);
    }
    return layout;
  }

  private void add(ObjectShape object, Set<ObjectShape> seen) {
    if (seen.add(object)) {
      object.properties().forEach(property -> add(object, property.slot(), property.shape(), seen));
    }
  }

  private void add(ObjectShape owner, String slot, Shape shape, Set<ObjectShape> seen) {
    if (shape instanceof Shape.MapShape
        || (shape instanceof Shape.Sequence sequence && sequence.container() != Container.ARRAY)) {
      collections.put(slot, shape);
      owners.add(owner);
    }
    if (shape instanceof ObjectShape object) {
      add(object, seen);
    } else if (shape instanceof Shape.Polymorphic choice) {
      choice.subtypes().forEach(subtype -> add(subtype.shape(), seen));
    } else if (shape instanceof Shape.OptionalShape optional) {
      add(owner, slot + "/0", optional.value(), seen);
    } else if (shape instanceof Shape.Sequence sequence) {
      add(owner, slot + "/0", sequence.element(), seen);
    } else if (shape instanceof Shape.MapShape map) {
      add(owner, slot + "/1", map.value(), seen);
    }
  }
}
