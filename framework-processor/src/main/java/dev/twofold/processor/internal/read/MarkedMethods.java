package dev.twofold.processor.internal.read;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.shape.Members;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** A projection's annotated methods, inherited ones included. */
final class MarkedMethods {
  private final Checks checks;
  private final Map<ExecutableElement, Marked> methods = new LinkedHashMap<>();

  /** A method, and the annotation that it has or that a method which it overrides has. */
  record Marked(ExecutableElement method, Mark mark, AnnotationMirror annotation) {}

  MarkedMethods(Checks checks, TypeElement type) {
    this.checks = checks;
    List<ExecutableElement> all =
        Members.supertypes(type).stream()
            .flatMap(owner -> ElementFilter.methodsIn(owner.getEnclosedElements()).stream())
            .toList();
    for (ExecutableElement method : all) {
      List<Mark> marks = Stream.of(Mark.values()).filter(it -> it.on(method).isPresent()).toList();
      if (marks.size() > 1) {
        checks.report(
            method,
            Message.CONFLICTING_ANNOTATIONS,
            Checks.describe(method),
            marks.getFirst(),
            marks.get(1));
      }
      if (!marks.isEmpty()) {
        ExecutableElement called =
            all.stream()
                .filter(other -> checks.elements.overrides(other, method, type))
                .findFirst()
                .orElse(method);
        Mark mark = marks.getFirst();
        methods.putIfAbsent(called, new Marked(called, mark, mark.on(method).orElseThrow()));
      }
    }
  }

  List<Marked> all() {
    return List.copyOf(methods.values());
  }

  List<Marked> with(Mark mark) {
    return methods.values().stream().filter(marked -> marked.mark() == mark).toList();
  }

  /** Returns the first method with a mark, and reports any further one. */
  Optional<Marked> only(Mark mark) {
    List<Marked> found = with(mark);
    for (int i = 1; i < found.size(); i++) {
      checks.report(
          found.get(i).method(),
          Message.DUPLICATE_METHOD,
          mark,
          Checks.describe(found.getFirst().method()));
    }
    return found.stream().findFirst();
  }
}
