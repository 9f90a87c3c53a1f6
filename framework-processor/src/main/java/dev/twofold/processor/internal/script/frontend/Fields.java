package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;

/** Reads and writes instance fields. An object holds each under its name in the state's JSON. */
final class Fields {
  private final Lowering lowering;
  private final Map<Element, Field> fields = new HashMap<>();

  Fields(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr read(Expr owner, VariableElement field) {
    Expr holder = owner.type().isEnum() ? lowering.enums.fieldsOf(owner) : owner;
    lowering.program.readFields().add(of(field).id());
    return new Expr.FieldRead(type(owner.type(), field), holder, of(field));
  }

  Expr target(Expr owner, VariableElement field) {
    if (owner.type().isEnum() && !lowering.enums.isUnderConstruction(owner)) {
      throw new Refusal(Message.MUTABLE_STATIC, Members.describe(field));
    }
    return new Expr.FieldRead(type(owner.type(), field), owner, of(field));
  }

  Type type(Type owner, VariableElement field) {
    Type declaring = owner.as(Members.owner(field).name());
    return Type.of(field.asType(), declaring == null ? Map.of() : declaring.bindings());
  }

  /** Returns the instance fields of a class and its superclasses, the inherited ones first. */
  List<VariableElement> all(Type type) {
    List<VariableElement> all = new ArrayList<>();
    for (Type owner = type; owner != null && owner.isUser(); owner = owner.superclass()) {
      all.addAll(0, Members.fields(owner));
    }
    return all;
  }

  Field of(VariableElement field) {
    if (!Members.owner(field).isUser()) {
      throw new Refusal(Message.UNSUPPORTED_CALL, Members.describe(field));
    }
    return fields.computeIfAbsent(field, _ -> new Field(id(field), key(field)));
  }

  private String id(VariableElement field) {
    return lowering.elements.getBinaryName(Members.declaring(field)) + "#" + Members.name(field);
  }

  private String key(VariableElement field) {
    Type owner = Members.owner(field);
    Type superclass = owner.superclass();
    String name = Members.name(field);
    boolean hides =
        superclass != null
            && all(superclass).stream().anyMatch(it -> Members.name(it).equals(name));
    String own = hides ? owner.simpleName() + "." + name : name;
    try {
      return owner.isEnum() || owner.isException()
          ? own
          : lowering.exactShape(owner, Usage.OUTPUT).properties().stream()
              .filter(property -> field.equals(property.field()))
              .map(Property::jsonName)
              .findFirst()
              .orElse(own);
    } catch (Refusal hasNoJson) {
      return own;
    }
  }
}
