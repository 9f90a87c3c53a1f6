package dev.twofold.processor.internal.shape;

import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/**
 * A record or a class, as a JSON object. There is one instance for each type and usage, which its
 * own properties may lead back to.
 */
public final class ObjectShape implements Shape {
  private final DeclaredType type;
  private final Usage usage;
  private List<Property> properties = List.of();
  private Construction construction = new Construction(null, List.of());

  ObjectShape(DeclaredType type, Usage usage) {
    this.type = type;
    this.usage = usage;
  }

  void define(List<Property> properties, Construction construction) {
    this.properties = List.copyOf(properties);
    this.construction = construction;
  }

  @Override
  public DeclaredType type() {
    return type;
  }

  /** Returns the record or the class. */
  public TypeElement element() {
    return (TypeElement) type.asElement();
  }

  /** Returns what the JSON is for. */
  public Usage usage() {
    return usage;
  }

  /** Returns whether the type is a record. */
  public boolean isRecord() {
    return element().getKind() == ElementKind.RECORD;
  }

  /** Returns the properties in order of declaration, a superclass's first. */
  public List<Property> properties() {
    return properties;
  }

  /** Returns how a value is built. */
  public Construction construction() {
    return construction;
  }

  @Override
  public String toString() {
    return usage + " " + type;
  }
}
