package dev.twofold.processor.internal.script.tree;

import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks shapes, which may lead back to themselves. */
public final class ShapeWalk {
  private ShapeWalk() {}

  /**
   * A place in JSON: a shape, and the slot that names it in facts about bodies.
   *
   * @param property the field that it is in, or null at the root
   */
  public record Slot(String name, Shape shape, @Nullable Property property) {
    /** Returns the places directly inside this one. A subtype keeps the name. */
    public List<Slot> children() {
      return switch (shape) {
        case ObjectShape object ->
            object.properties().stream().map(it -> new Slot(it.slot(), it.shape(), it)).toList();
        case Shape.Sequence sequence ->
            List.of(new Slot(name + "/0", sequence.element(), property));
        case Shape.MapShape map ->
            List.of(
                new Slot(name + "/key", map.key(), property),
                new Slot(name + "/1", map.value(), property));
        case Shape.OptionalShape optional ->
            List.of(new Slot(name + "/0", optional.value(), property));
        case Shape.Polymorphic choices ->
            choices.subtypes().stream().map(it -> new Slot(name, it.shape(), property)).toList();
        default -> List.of();
      };
    }

    /** Returns this place and all inside it. */
    public List<Slot> below() {
      List<Slot> all = new ArrayList<>(List.of(this));
      Set<Shape> entered = Collections.newSetFromMap(new IdentityHashMap<>());
      for (int i = 0; i < all.size(); i++) {
        if (entered.add(all.get(i).shape())) {
          all.addAll(all.get(i).children());
        }
      }
      return all;
    }
  }

  public static List<Shape> below(Shape shape) {
    return new Slot("", shape, null).below().stream().map(Slot::shape).toList();
  }
}
