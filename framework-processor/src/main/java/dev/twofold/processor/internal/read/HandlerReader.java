package dev.twofold.processor.internal.read;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.Metadata;
import dev.twofold.annotations.Shared;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.model.HandlerMethod;
import dev.twofold.processor.internal.model.HandlerMethod.Parameter;
import dev.twofold.processor.internal.model.HandlerMethod.Role;
import dev.twofold.processor.internal.read.MarkedMethods.Marked;
import dev.twofold.processor.internal.shape.Annotations;
import dev.twofold.processor.internal.shape.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the signature of a handler or a partition method. */
final class HandlerReader {
  static final String HANDLE = "org.jdbi.v3.core.Handle";

  private static final Set<String> ASYNCHRONOUS =
      Set.of(
          "java.util.concurrent.Future",
          "java.util.concurrent.CompletionStage",
          "java.util.concurrent.Flow.Publisher",
          "org.reactivestreams.Publisher");

  private final Checks checks;
  private final TypeElement type;

  HandlerReader(Checks checks, TypeElement type) {
    this.checks = checks;
    this.type = type;
  }

  /** Returns the method, unless its signature has a problem. */
  Optional<HandlerMethod> read(Marked marked) {
    int before = checks.problems().size();
    ExecutableElement method = marked.method();
    ExecutableType signature = checks.signature(method);
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < method.getParameters().size(); i++) {
      VariableElement element = method.getParameters().get(i);
      TypeMirror declared = signature.getParameterTypes().get(i);
      Parameter parameter = new Parameter(element, declared, role(element, declared));
      if (parameters.stream().anyMatch(other -> other.role() == parameter.role())) {
        checks.report(
            element, Message.DUPLICATE_PARAMETER, Checks.describe(method), noun(parameter.role()));
      } else if (!allows(marked.mark(), parameter.role())) {
        checks.report(
            element,
            Message.MISPLACED_PARAMETER,
            marked.mark(),
            "a " + noun(parameter.role()) + " parameter",
            element);
      } else {
        checkType(parameter);
      }
      parameters.add(parameter);
    }
    TypeMirror result = signature.getReturnType();
    boolean isFunction = marked.mark() == Mark.PARTITION_BY || marked.mark() == Mark.UPCAST;
    if (isFunction) {
      checkFunction(marked);
    } else if (marked.mark() != Mark.WHEN_RESET) {
      checkResult(method, result);
    } else if (result.getKind() != TypeKind.VOID) {
      checks.report(
          method,
          Message.BAD_SIGNATURE,
          Checks.describe(method),
          marked.mark(),
          "a void method that takes a Handle");
    }
    List<String> eventTypes =
        marked.mark() == Mark.WHEN || marked.mark() == Mark.UPCAST
            ? eventTypes(marked, parameters)
            : List.of();
    boolean returnsState = !isFunction && result.getKind() != TypeKind.VOID;
    return checks.problems().size() == before
        ? Optional.of(new HandlerMethod(method, eventTypes, List.copyOf(parameters), returnsState))
        : Optional.empty();
  }

  private Role role(VariableElement element, TypeMirror declared) {
    boolean isMetadata = Annotations.find(element, Metadata.class.getName()).isPresent();
    boolean isShared = Annotations.find(element, Shared.class.getName()).isPresent();
    if (isMetadata && isShared) {
      checks.report(element, Message.CONFLICTING_ANNOTATIONS, element, "@Metadata", "@Shared");
    }
    if (isMetadata || isShared) {
      return isMetadata ? Role.METADATA : Role.SHARED;
    }
    if (Checks.is(declared, Context.class.getName())) {
      return Role.CONTEXT;
    }
    return Checks.is(declared, HANDLE) ? Role.HANDLE : Role.BODY;
  }

  private static boolean allows(Mark mark, Role role) {
    return switch (mark) {
      case WHEN_RESET -> role == Role.HANDLE;
      case PARTITION_BY, UPCAST -> role != Role.SHARED && role != Role.HANDLE;
      case WHEN_DELETED -> role != Role.BODY && role != Role.METADATA;
      default -> true;
    };
  }

  private static String noun(Role role) {
    return switch (role) {
      case BODY -> "body";
      case CONTEXT -> "Context";
      case METADATA -> "metadata";
      case SHARED -> "shared state";
      case HANDLE -> "Handle";
    };
  }

  private void checkType(Parameter parameter) {
    TypeMirror declared = parameter.type();
    Element element =
        declared.getKind() == TypeKind.DECLARED ? checks.types.asElement(declared) : null;
    boolean isOwn =
        element instanceof TypeElement own
            && own.getKind() != ElementKind.ENUM
            && !Members.isPlatform(own);
    if (parameter.role() == Role.SHARED) {
      if (!isOwn || Members.isAbstract((TypeElement) Objects.requireNonNull(element))) {
        reportType(parameter, "a record or a concrete class");
      }
    } else if ((parameter.role() == Role.BODY || parameter.role() == Role.METADATA) && !isOwn) {
      TypeMirror map =
          checks.types.erasure(checks.elements.getTypeElement("java.util.Map").asType());
      if (element == null || !checks.types.isSubtype(checks.types.erasure(declared), map)) {
        reportType(parameter, "a record, a class, a Map or Json");
      }
    }
  }

  private void reportType(Parameter parameter, String allowed) {
    checks.report(
        parameter.element(),
        Message.BAD_PARAMETER,
        parameter.element(),
        Checks.simpleName(parameter.type()),
        "the " + noun(parameter.role()),
        allowed);
  }

  private void checkFunction(Marked marked) {
    ExecutableElement method = marked.method();
    String result = marked.mark() == Mark.UPCAST ? "the current event" : "the key";
    if (!Members.isStatic(method) || method.getReturnType().getKind() == TypeKind.VOID) {
      checks.report(
          method,
          Message.BAD_SIGNATURE,
          Checks.describe(method),
          marked.mark(),
          "a static method that returns " + result);
    }
  }

  private void checkResult(ExecutableElement method, TypeMirror result) {
    boolean isAsynchronous =
        method.getAnnotationMirrors().stream()
                .anyMatch(it -> Annotations.name(it).endsWith(".Async"))
            || (result.getKind() == TypeKind.DECLARED
                && Members.supertypes((TypeElement) checks.types.asElement(result)).stream()
                    .anyMatch(
                        parent -> ASYNCHRONOUS.contains(parent.getQualifiedName().toString())));
    if (isAsynchronous) {
      checks.report(method, Message.ASYNCHRONOUS_HANDLER, Checks.describe(method));
    } else if (result.getKind() != TypeKind.VOID
        && !checks.types.isSameType(result, type.asType())) {
      checks.report(
          method,
          Message.BAD_RETURN_TYPE,
          Checks.describe(method),
          Checks.simpleName(result),
          type.getSimpleName());
    }
  }

  private List<String> eventTypes(Marked marked, List<Parameter> parameters) {
    List<String> named =
        Annotations.texts(marked.annotation(), "value").stream().distinct().toList();
    for (String name : named) {
      if (name.isBlank() || name.startsWith("$")) {
        checks.report(marked.method(), Message.BAD_EVENT_TYPE, name);
      }
    }
    if (!named.isEmpty()) {
      return named;
    }
    Optional<TypeMirror> body =
        parameters.stream().filter(it -> it.role() == Role.BODY).map(Parameter::type).findFirst();
    if (body.isEmpty() || Bodies.isUntyped(checks, body.get())) {
      checks.report(marked.method(), Message.NO_EVENT_TYPE, Checks.describe(marked.method()));
      return List.of();
    }
    return Bodies.classes(checks, body.get()).stream().map(Checks::simpleName).toList();
  }
}
