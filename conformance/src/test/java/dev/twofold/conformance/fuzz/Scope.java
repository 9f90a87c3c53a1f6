package dev.twofold.conformance.fuzz;

import java.util.List;
import java.util.stream.Stream;

/** The names that generated code can use at some point. Labels count as variables. */
record Scope(List<Variable> variables) {
  enum Access {
    /** Can be read, also in a lambda. */
    FINAL,
    /** Can be read, but not in a lambda: a loop's counter, or a call that changes the state. */
    UNCAPTURED,
    /** A local that can be assigned. */
    LOCAL,
    /** Can be assigned, and read in a lambda. */
    FIELD
  }

  record Variable(String name, String type, Access access) {
    boolean isAssignable() {
      return access == Access.LOCAL || access == Access.FIELD;
    }
  }

  Scope with(String name, String type, Access access) {
    return new Scope(
        Stream.concat(variables.stream(), Stream.of(new Variable(name, type, access))).toList());
  }

  /** Lambdas assign nothing, since Java leaves open how often a stream or a sort calls them. */
  Scope inLambda() {
    return new Scope(
        variables.stream()
            .filter(variable -> variable.access == Access.FINAL || variable.access == Access.FIELD)
            .map(variable -> new Variable(variable.name, variable.type, Access.FINAL))
            .toList());
  }

  List<String> readable(String type) {
    return variables.stream()
        .filter(variable -> variable.type.equals(type))
        .map(Variable::name)
        .toList();
  }

  List<String> assignable(String type) {
    return variables.stream()
        .filter(variable -> variable.type.equals(type) && variable.isAssignable())
        .map(Variable::name)
        .toList();
  }
}
