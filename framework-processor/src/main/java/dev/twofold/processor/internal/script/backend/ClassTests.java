package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.library.Helpers;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Writes tests of a value's class. Only the classes that are tested for carry a tag. */
final class ClassTests {
  private final Frame frame;
  private final Script script;

  ClassTests(Frame frame) {
    this.frame = frame;
    this.script = frame.script;
  }

  Js hasClass(Js value, Type exact) {
    if (exact.equals(Type.STRING) || exact.equals(Type.FUNCTION)) {
      return frame.fill(
          "typeof {0} === {1}",
          value, Js.string(exact.equals(Type.STRING) ? "string" : "function"));
    }
    return exact.isException()
        ? Js.binary(value.member("javaClass"), "===", Js.string(exact.name()))
        : Js.binary(value.member("$twofold"), "===", Js.string(script.requireTag(exact)));
  }

  Js instanceOf(Expr.InstanceOf test) {
    Js value = frame.js(test.operand());
    Type source = test.operand().type();
    Type tested = test.tested();
    if (tested.isException()) {
      return isException(value, List.of(tested));
    }
    List<Js> tags =
        script.program.classesOf(source).stream()
            .filter(candidate ->
                candidate.is(tested.name()) && (!tested.isArray() || candidate.equals(tested)))
            .map(candidate -> Js.string(script.requireTag(candidate)))
            .toList();
    boolean takesText =
        source.isOpen()
            && Set.of("String", "CharSequence", "Comparable", "Serializable")
                .contains(tested.simpleName())
            && !tested.isUser();
    if (takesText && tags.isEmpty()) {
      return hasClass(value, Type.STRING);
    }
    String isText = takesText ? "typeof {0} === \"string\" || " : "";
    return tags.size() == 1
        ? frame.fill(isText + "{0}?.$twofold === {1}", value, tags.get(0))
        : frame.fill(
            isText + "{1}.includes({0}?.$twofold)", value, Js.literal("[" + Js.list(tags) + "]"));
  }

  Js isException(Js value, List<Type> types) {
    Set<String> names = new TreeSet<>();
    for (Type type : types) {
      script.program.classes().stream()
          .filter(it -> it.is(type.name()))
          .map(Type::name)
          .forEach(names::add);
      Helpers.get().exceptions().stream()
          .filter(it -> extendsJdkClass(it, type.name()))
          .forEach(names::add);
      names.add(type.name());
    }
    if (names.contains("java.lang.Throwable")
        || names.contains("java.lang.Exception")
        || names.contains("java.lang.RuntimeException")) {
      // All that helpers throw are unchecked, so it is shorter to name those that do not fit.
      List<Js> others =
          script.program.classes().stream()
              .filter(it -> it.isException() && !names.contains(it.name()))
              .map(it -> Js.string(it.name()))
              .toList();
      return others.isEmpty()
          ? frame.fill("{0} instanceof Error", value)
          : frame.fill(
              "{0} instanceof Error && !{1}.includes({0}.javaClass)",
              value, Js.literal("[" + Js.list(others) + "]"));
    }
    return frame.fill(
        "{1}.includes({0}?.javaClass)",
        value, Js.literal("[" + Js.list(names.stream().map(Js::string).toList()) + "]"));
  }

  private static boolean extendsJdkClass(String name, String ancestor) {
    try {
      return Stream.<Class<?>>iterate(Class.forName(name), Objects::nonNull, Class::getSuperclass)
          .anyMatch(it -> it.getName().equals(ancestor));
    } catch (ClassNotFoundException e) {
      throw new LinkageError("A helper throws an unknown exception", e);
    }
  }
}
