package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.SharedState;
import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Lists the values in a script's states, such as {@code items[].count int}. A script assumes that
 * each is there, so a deployment that keeps old states compares these lists first.
 */
final class StateOutline {
  private final Set<String> values = new LinkedHashSet<>();
  private final Set<Shape> entered = Collections.newSetFromMap(new IdentityHashMap<>());

  private StateOutline() {}

  static String comment(ProjectionModel model) {
    StateOutline outline = new StateOutline();
    outline.add("", model.state());
    SharedState shared = model.shared();
    if (shared != null) {
      outline.add("$shared", shared.shape());
    }
    return "// State: " + (outline.values.isEmpty() ? "none" : String.join(", ", outline.values));
  }

  private void add(String path, Shape shape) {
    if (shape instanceof Shape.Scalar scalar) {
      String kind = scalar.kind().name().toLowerCase(Locale.ROOT);
      values.add(path + " " + (scalar.asString() ? "quoted_" + kind : kind));
    } else if (shape instanceof Shape.EnumShape) {
      values.add(path + " enum");
    } else if (shape instanceof Shape.JsonShape) {
      values.add(path + " json");
    } else if (!(shape instanceof ObjectShape object)) {
      String step =
          shape instanceof Shape.Sequence ? "[]" : shape instanceof Shape.MapShape ? "{}" : "";
      new Slot("", shape, null)
          .children().stream()
              .filter(slot -> !slot.name().equals("/key"))
              .forEach(slot -> add(path + step, slot.shape()));
    } else if (entered.add(object)) {
      String prefix = path.isEmpty() ? "" : path + ".";
      object.properties().forEach(it -> add(prefix + name(it.jsonName()), it.shape()));
    } else {
      // A class is spelt out once, since it may contain itself.
      values.add(path + " object");
    }
  }

  private static String name(String jsonName) {
    return Js.escape(jsonName, "").replace(" ", "\\u0020");
  }
}
