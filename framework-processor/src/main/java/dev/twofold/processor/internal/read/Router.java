package dev.twofold.processor.internal.read;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.model.HandlerMethod;
import dev.twofold.processor.internal.model.HandlerMethod.Parameter;
import dev.twofold.processor.internal.model.HandlerMethod.Role;
import dev.twofold.processor.internal.model.Route;
import dev.twofold.processor.internal.model.Route.Call;
import dev.twofold.processor.internal.shape.Members;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.ScalarKind;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Shapes;
import dev.twofold.processor.internal.shape.Usage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Works out which methods each event type goes to, and what its body is decoded as for each. */
final class Router {
  private final Checks checks;
  private final List<HandlerMethod> handlers;
  private final List<HandlerMethod> upcasts;
  private final List<HandlerMethod> keyMethods;
  private final @Nullable HandlerMethod created;
  private final Set<HandlerMethod> usedKeyMethods = new HashSet<>();

  /** Whether a faulty method is missing here, so that gaps are no news. */
  private final boolean isPartial;

  Router(
      Checks checks,
      List<HandlerMethod> handlers,
      List<HandlerMethod> upcasts,
      List<HandlerMethod> keyMethods,
      @Nullable HandlerMethod created,
      boolean isPartial) {
    this.checks = checks;
    this.handlers = handlers;
    this.upcasts = upcasts;
    this.keyMethods = keyMethods;
    this.created = created;
    this.isPartial = isPartial;
  }

  List<Route> routes(@Nullable HandlerMethod any) {
    Map<String, HandlerMethod> byType = byEventType(handlers);
    Map<String, HandlerMethod> oldTypes = byEventType(upcasts);
    int before = checks.problems().size();
    List<Route> routes = new ArrayList<>();
    byType.forEach((type, handler) -> {
      if (!oldTypes.containsKey(type)) {
        route(type, handler, null).ifPresent(routes::add);
      }
    });
    oldTypes.forEach((type, upcast) -> upcastRoute(type, upcast, byType).ifPresent(routes::add));
    byType.putAll(oldTypes);
    if (any != null) {
      for (HandlerMethod method : keyMethods) {
        TypeMirror body = body(method);
        if (body != null && !usedKeyMethods.contains(method) && !fitsAll(method)) {
          Bodies.classes(checks, body).stream()
              .map(Checks::simpleName)
              .filter(type -> byType.putIfAbsent(type, any) == null)
              .forEach(type -> route(type, any, null).ifPresent(routes::add));
        }
      }
      route(null, any, null).ifPresent(routes::add);
    }
    if (!isPartial && !routes.isEmpty() && checks.problems().size() == before) {
      keyMethods.stream()
          .filter(method -> !usedKeyMethods.contains(method))
          .forEach(it ->
              checks.report(
                  it.method(), Message.UNUSED_PARTITION_METHOD, Checks.describe(it.method())));
    }
    return List.copyOf(routes);
  }

  private Map<String, HandlerMethod> byEventType(List<HandlerMethod> methods) {
    Map<String, HandlerMethod> byType = new LinkedHashMap<>();
    for (HandlerMethod method : methods) {
      for (String type : method.eventTypes()) {
        HandlerMethod other = byType.putIfAbsent(type, method);
        if (other != null) {
          checks.report(
              method.method(), Message.DUPLICATE_HANDLER, type, Checks.describe(other.method()));
        }
      }
    }
    return byType;
  }

  /** Follows an old event through its upcasts, until a handler takes it. */
  private Optional<Route> upcastRoute(
      String type, HandlerMethod first, Map<String, HandlerMethod> byType) {
    List<HandlerMethod> unused = new ArrayList<>(upcasts);
    Call chain = call(first, type, null, null);
    while (chain != null) {
      unused.remove(chain.target());
      TypeMirror result = chain.target().method().getReturnType();
      List<HandlerMethod> next = unused.stream().filter(it -> takes(it, result)).toList();
      List<HandlerMethod> takers =
          Stream.of(byType.get(type), byType.get(Checks.simpleName(result)))
              .filter(it -> it != null && (body(it) == null || takes(it, result)))
              .limit(1)
              .toList();
      if (takers.isEmpty()) {
        takers = handlers.stream().filter(it -> takes(it, result)).toList();
      }
      if (takers.size() == 1) {
        HandlerMethod named = byType.getOrDefault(type, takers.getFirst());
        if (!named.equals(takers.getFirst())) {
          checks.report(
              first.method(), Message.DUPLICATE_HANDLER, type, Checks.describe(named.method()));
        }
        return route(type, takers.getFirst(), chain);
      }
      if (takers.isEmpty() && next.size() == 1) {
        chain = call(next.getFirst(), type, result, chain);
      } else {
        ExecutableElement last = chain.target().method();
        if (!isPartial) {
          checks.report(
              last, Message.UPCAST_LEADS_NOWHERE, Checks.describe(last), Checks.simpleName(result));
        }
        break;
      }
    }
    return Optional.empty();
  }

  private Optional<Route> route(
      @Nullable String type, HandlerMethod handler, @Nullable Call upcast) {
    TypeMirror eventClass = upcast == null ? null : upcast.target().method().getReturnType();
    Call call = call(handler, type, eventClass, upcast);
    if (call == null) {
      return Optional.empty();
    }
    if (call.body() != null) {
      eventClass = call.body().type();
    }
    Call first = created == null ? null : call(created, type, eventClass, upcast);
    if (keyMethods.isEmpty()) {
      return Optional.of(new Route(type, null, null, first, call));
    }
    HandlerMethod keyMethod = keyMethod(type, handler, eventClass);
    Call key = keyMethod == null ? null : call(keyMethod, type, eventClass, upcast);
    Shape keyShape = keyMethod == null ? null : keyShape(keyMethod.method());
    return key == null || keyShape == null
        ? Optional.empty()
        : Optional.of(new Route(type, key, keyShape, first, call));
  }

  private @Nullable Call call(
      HandlerMethod method,
      @Nullable String type,
      @Nullable TypeMirror eventClass,
      @Nullable Call upcast) {
    boolean isUpcast = upcast != null && takes(method, eventClass);
    Parameter body = isUpcast ? null : method.parameter(Role.BODY).orElse(null);
    Parameter metadata = method.parameter(Role.METADATA).orElse(null);
    Shape bodyShape = body == null ? null : bodyShape(body, type, eventClass);
    Shape metadataShape =
        metadata == null ? null : checks.shape(metadata.type(), Usage.EVENT, metadata.element());
    return (body != null && bodyShape == null) || (metadata != null && metadataShape == null)
        ? null
        : new Call(method, bodyShape, metadataShape, isUpcast ? upcast : null);
  }

  private @Nullable Shape bodyShape(
      Parameter body, @Nullable String type, @Nullable TypeMirror eventClass) {
    TypeMirror decoded =
        eventClass != null && checks.types.isSubtype(eventClass, body.type())
            ? eventClass
            : Bodies.named(checks, body.type(), type).orElse(body.type());
    if (Bodies.needsClass(checks, decoded)) {
      checks.report(
          body.element(), Message.ABSTRACT_BODY, Checks.simpleName(decoded), events(type));
      return null;
    }
    return checks.shape(decoded, Usage.EVENT, body.element());
  }

  private @Nullable HandlerMethod keyMethod(
      @Nullable String type, HandlerMethod handler, @Nullable TypeMirror eventClass) {
    List<Predicate<HandlerMethod>> preferences =
        List.of(
            method -> takes(method, eventClass),
            method -> {
              TypeMirror body = body(method);
              return body != null && Bodies.named(checks, body, type).isPresent();
            },
            this::fitsAll,
            // A handler with no class of its own says nothing against a lone method's.
            _ ->
                keyMethods.size() == 1
                    && (eventClass == null || Bodies.isUntyped(checks, eventClass)));
    for (Predicate<HandlerMethod> preference : preferences) {
      List<HandlerMethod> fitting = keyMethods.stream().filter(preference).toList();
      List<HandlerMethod> best =
          fitting.stream()
              .filter(method -> fitting.stream().noneMatch(other -> isNarrower(other, method)))
              .toList();
      if (best.size() > 1) {
        checks.report(
            best.get(1).method(),
            Message.AMBIGUOUS_PARTITION_METHOD,
            Checks.describe(best.getFirst().method()),
            Checks.describe(best.get(1).method()),
            "the same events");
      }
      if (!best.isEmpty()) {
        usedKeyMethods.addAll(best);
        return best.getFirst();
      }
    }
    if (!isPartial) {
      checks.report(
          handler.method(), Message.NO_PARTITION_METHOD, Checks.describe(handler.method()));
    }
    return null;
  }

  private boolean takes(HandlerMethod method, @Nullable TypeMirror eventClass) {
    TypeMirror body = body(method);
    return body != null
        && eventClass != null
        && !Bodies.isUntyped(checks, body)
        && checks.types.isSubtype(eventClass, body);
  }

  private boolean isNarrower(HandlerMethod first, HandlerMethod second) {
    return takes(second, body(first)) && !takes(first, body(second));
  }

  /** A lone partition method may take a class of its own, with the fields that all events share. */
  private boolean fitsAll(HandlerMethod method) {
    TypeMirror body = body(method);
    return body == null
        || Bodies.isUntyped(checks, body)
        || (keyMethods.size() == 1
            && !Bodies.needsClass(checks, body)
            && handlers.stream()
                .noneMatch(it ->
                    takes(method, body(it)) || it.eventTypes().contains(Checks.simpleName(body))));
  }

  private @Nullable Shape keyShape(ExecutableElement method) {
    TypeMirror type = method.getReturnType();
    boolean isOpen =
        checks.types.asElement(type) instanceof TypeElement element && Members.isAbstract(element);
    Shape shape =
        isOpen || Checks.is(type, "java.lang.Object")
            ? new Shape.Dynamic(type)
            : checks.shape(type, Usage.STATE, method);
    if (shape != null && (!Shapes.isKey(shape) || hasFraction(shape))) {
      checks.report(method, Message.BAD_KEY, Checks.simpleName(type));
      return null;
    }
    return shape;
  }

  private static boolean hasFraction(Shape key) {
    return key instanceof ObjectShape record
        ? record.properties().stream().anyMatch(part -> hasFraction(part.shape()))
        : key instanceof Shape.Scalar scalar
            && Set.of(ScalarKind.DOUBLE, ScalarKind.FLOAT, ScalarKind.BIG_DECIMAL)
                .contains(scalar.kind());
  }

  private static @Nullable TypeMirror body(HandlerMethod method) {
    return method.parameter(Role.BODY).map(Parameter::type).orElse(null);
  }

  private static String events(@Nullable String type) {
    return type == null ? "any type" : "type \"" + type + "\"";
  }
}
