package dev.twofold.processor.internal.shape;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A member of an object's JSON.
 *
 * @param name the name of the Java field
 * @param owner the class that declares it
 * @param field null only in an event, for a setter or a creator's parameter that has no field
 * @param lookupNames the names that are read, of which the first that is present wins
 * @param getter a record's accessor, or the method named as the field's getter, if there is one
 * @param setter in an event, the method that is called in place of assigning the field
 */
public record Property(
    String name,
    TypeElement owner,
    @Nullable VariableElement field,
    Shape shape,
    String jsonName,
    List<String> lookupNames,
    @Nullable ExecutableElement getter,
    @Nullable ExecutableElement setter,
    String slot) {

  /** Returns the Java type, with type variables substituted. */
  public TypeMirror type() {
    return shape.type();
  }

  /** Returns the owner's binary name, {@code #} and the name: the key of facts about bodies. */
  @Override
  public String slot() {
    return slot;
  }
}
