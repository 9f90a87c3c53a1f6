package dev.twofold.processor.internal.model;

import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/**
 * A user's method that is called for an event: a handler or a partition method. It may be static,
 * private or inherited.
 *
 * @param eventTypes the types of a {@code @When} or {@code @Upcast} method; otherwise empty
 * @param returnsState whether it returns the next state; never so for a partition method
 */
public record HandlerMethod(
    ExecutableElement method,
    List<String> eventTypes,
    List<Parameter> parameters,
    boolean returnsState) {

  /** What a parameter receives. A method has at most one parameter in each role. */
  public enum Role {
    BODY,
    CONTEXT,
    METADATA,
    SHARED,
    HANDLE
  }

  /** A parameter, with its type as a member of the projection. */
  public record Parameter(VariableElement element, TypeMirror type, Role role) {}

  /** Returns the parameter that has a role. */
  public Optional<Parameter> parameter(Role role) {
    return parameters.stream().filter(parameter -> parameter.role() == role).findFirst();
  }
}
