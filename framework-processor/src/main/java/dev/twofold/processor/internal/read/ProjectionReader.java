package dev.twofold.processor.internal.read;

import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.Init;
import dev.twofold.annotations.When;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.model.HandlerMethod;
import dev.twofold.processor.internal.model.HandlerMethod.Parameter;
import dev.twofold.processor.internal.model.HandlerMethod.Role;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.ProjectionModel.Partitioning;
import dev.twofold.processor.internal.model.Route;
import dev.twofold.processor.internal.model.SharedState;
import dev.twofold.processor.internal.read.MarkedMethods.Marked;
import dev.twofold.processor.internal.shape.Annotations;
import dev.twofold.processor.internal.shape.Members;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shapes;
import dev.twofold.processor.internal.shape.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads one projection into a model, finding all the problems that its signatures have. */
public final class ProjectionReader {
  private final TypeElement type;
  private final Checks checks;
  private final MarkedMethods marked;
  private final HandlerReader handlerReader;
  private final List<HandlerMethod> methods = new ArrayList<>();
  private boolean isPartial;

  private ProjectionReader(ProcessingEnvironment environment, Shapes shapes, TypeElement type) {
    this.type = type;
    this.checks = new Checks(environment, shapes, type);
    this.marked = new MarkedMethods(checks, type);
    this.handlerReader = new HandlerReader(checks, type);
  }

  /** Returns whether a type has a source annotation. */
  public static boolean isProjection(Element type) {
    return !type.getAnnotationMirrors().isEmpty()
        && Stream.of(FromAll.class, FromStream.class, FromCategory.class)
            .anyMatch(source -> Annotations.find(type, source.getName()).isPresent());
  }

  /** Returns whether a type with no source has annotations that only a projection can use. */
  public static boolean lacksSource(TypeElement type) {
    return !isProjection(type)
        && !Members.isAbstract(type)
        && Stream.concat(
                Stream.of(type), ElementFilter.methodsIn(type.getEnclosedElements()).stream())
            .flatMap(element -> element.getAnnotationMirrors().stream())
            .map(Annotations::name)
            // The class of a shared state may have its own @Init method.
            .anyMatch(name ->
                name.startsWith(When.class.getPackageName()) && !name.equals(Init.class.getName()));
  }

  /** Reads a type that has a source annotation. */
  public static Reading read(ProcessingEnvironment environment, Shapes shapes, TypeElement type) {
    ProjectionReader reader = new ProjectionReader(environment, shapes, type);
    if (reader.isUnresolved()) {
      return new Reading(null, List.of(), true);
    }
    ProjectionModel model = reader.model();
    return new Reading(model, reader.checks.problems(), shapes.metUnresolvedType());
  }

  private @Nullable ProjectionModel model() {
    Settings settings = Settings.read(checks, type);
    String unfit = whyUnfit();
    if (unfit != null) {
      checks.report(type, Message.BAD_PROJECTION_TYPE, type.getSimpleName(), unfit);
      return null;
    }
    ObjectShape state = checks.state((DeclaredType) type.asType(), type);

    List<HandlerMethod> handlers = all(marked.with(Mark.WHEN).stream());
    List<HandlerMethod> keyMethods = all(marked.with(Mark.PARTITION_BY).stream());
    List<HandlerMethod> upcasts = all(marked.with(Mark.UPCAST).stream());
    HandlerMethod reset = only(Mark.WHEN_RESET);
    HandlerMethod any = only(Mark.WHEN_ANY);
    HandlerMethod created = only(Mark.WHEN_CREATED);
    HandlerMethod deleted = only(Mark.WHEN_DELETED);
    if (marked.with(Mark.WHEN).isEmpty() && marked.with(Mark.WHEN_ANY).isEmpty()) {
      checks.report(type, Message.NO_HANDLER, type.getSimpleName());
    }
    Partitioning partitioning = partitioning();
    List<Route> routes =
        new Router(checks, handlers, upcasts, keyMethods, created, isPartial).routes(any);

    ExecutableElement init = init(type.asType(), type);
    SharedState shared = shared();
    checkOtherInits();
    ExecutableElement transform = transform();
    ExecutableElement filter = filter();
    if (state == null) {
      return null;
    }
    ProjectionModel model =
        new ProjectionModel(
            type,
            settings.name(),
            settings.engine(),
            settings.targets(),
            settings.server(),
            settings.source(),
            state,
            partitioning,
            keyMethods,
            handlers,
            any,
            created,
            deleted,
            routes,
            init,
            shared,
            transform,
            filter,
            settings.outputStream(),
            reset,
            new TableReader(checks, state).read(partitioning, routes));
    if (model.targetsScript()) {
      EngineRules.check(checks, model, methods);
    }
    return model;
  }

  private boolean isUnresolved() {
    Stream<AnnotationMirror> annotations =
        Stream.concat(
            type.getAnnotationMirrors().stream(), marked.all().stream().map(Marked::annotation));
    Stream<TypeMirror> types =
        marked.all().stream()
            .map(Marked::method)
            .flatMap(method ->
                Stream.concat(
                    Stream.of(method.getReturnType()),
                    method.getParameters().stream().map(Element::asType)));
    return annotations.anyMatch(Annotations::isUnresolved)
        || Stream.concat(types, type.getInterfaces().stream())
            .anyMatch(it -> it.getKind() == TypeKind.ERROR);
  }

  private @Nullable String whyUnfit() {
    if (type.getKind() != ElementKind.CLASS && type.getKind() != ElementKind.RECORD) {
      return type.getKind() == ElementKind.ENUM ? "an enum" : "an interface";
    }
    if (Members.isAbstract(type)) {
      return "abstract";
    }
    if (!type.getTypeParameters().isEmpty()) {
      return "generic";
    }
    if (Members.extendsPlatformClass(type)) {
      return "a subclass of one of the JDK's";
    }
    for (Element level = type; level instanceof TypeElement; level = level.getEnclosingElement()) {
      if (level.getModifiers().contains(Modifier.PRIVATE)) {
        return "private";
      }
    }
    return type.getNestingKind().isNested() && !Members.isStatic(type) ? "an inner class" : null;
  }

  private List<HandlerMethod> all(Stream<Marked> candidates) {
    List<Optional<HandlerMethod>> read = candidates.map(handlerReader::read).toList();
    List<HandlerMethod> sound = read.stream().flatMap(Optional::stream).toList();
    isPartial |= sound.size() < read.size();
    methods.addAll(sound);
    return sound;
  }

  private @Nullable HandlerMethod only(Mark mark) {
    return all(marked.only(mark).stream()).stream().findFirst().orElse(null);
  }

  private Partitioning partitioning() {
    boolean byStream = type.getAnnotation(ForEachStream.class) != null;
    boolean byKey = !marked.with(Mark.PARTITION_BY).isEmpty();
    if (byStream && byKey) {
      checks.report(type, Message.TWO_PARTITIONINGS, type.getSimpleName());
    }
    if (!byStream) {
      marked
          .with(Mark.WHEN_DELETED)
          .forEach(it -> checks.report(it.method(), Message.DELETED_NEEDS_STREAMS));
    }
    return byKey ? Partitioning.BY_KEY : byStream ? Partitioning.BY_STREAM : Partitioning.NONE;
  }

  /** Finds the {@code @Init} method of a state, in the projection or in the state's own class. */
  private @Nullable ExecutableElement init(TypeMirror state, Element use) {
    TypeElement element = (TypeElement) checks.types.asElement(state);
    List<ExecutableElement> found =
        Stream.concat(
                marked.with(Mark.INIT).stream().map(Marked::method),
                ElementFilter.methodsIn(element.getEnclosedElements()).stream()
                    .filter(it -> Mark.INIT.on(it).isPresent()))
            .filter(method -> checks.types.isSameType(method.getReturnType(), state))
            .distinct()
            .toList();
    for (ExecutableElement method : found) {
      if (!Members.isStatic(method) || !method.getParameters().isEmpty()) {
        reportInit(method);
      } else if (!method.equals(found.getFirst())) {
        checks.report(
            method, Message.DUPLICATE_METHOD, Mark.INIT, Checks.describe(found.getFirst()));
      }
    }
    if (found.isEmpty() && Members.plainConstructor(element).isEmpty()) {
      checks.report(use, Message.NO_INITIAL_STATE, element.getSimpleName());
    }
    return found.stream()
        .filter(it -> Members.isStatic(it) && it.getParameters().isEmpty())
        .findFirst()
        .orElse(null);
  }

  private void checkOtherInits() {
    for (Marked init : marked.with(Mark.INIT)) {
      TypeMirror result = init.method().getReturnType();
      if (!isPartial
          && !checks.types.isSameType(result, type.asType())
          && sharedParameters()
              .noneMatch(shared -> checks.types.isSameType(result, shared.type()))) {
        reportInit(init.method());
      }
    }
  }

  private void reportInit(ExecutableElement method) {
    checks.report(
        method,
        Message.BAD_SIGNATURE,
        Checks.describe(method),
        Mark.INIT,
        "a static method with no parameters that returns "
            + type.getSimpleName()
            + " or the shared state");
  }

  private Stream<Parameter> sharedParameters() {
    return methods.stream().flatMap(method -> method.parameter(Role.SHARED).stream());
  }

  private @Nullable SharedState shared() {
    Parameter first = sharedParameters().findFirst().orElse(null);
    if (first == null) {
      return null;
    }
    sharedParameters()
        .filter(other -> !checks.types.isSameType(other.type(), first.type()))
        .forEach(other ->
            checks.report(
                other.element(),
                Message.SHARED_TYPES_DIFFER,
                Checks.simpleName(first.type()),
                Checks.simpleName(other.type())));
    ExecutableElement init = init(first.type(), first.element());
    ObjectShape shape = checks.state((DeclaredType) first.type(), first.element());
    return shape == null ? null : new SharedState(shape, init);
  }

  private @Nullable ExecutableElement transform() {
    ExecutableElement method = marked.only(Mark.TRANSFORM_BY).map(Marked::method).orElse(null);
    if (method == null) {
      return null;
    }
    TypeMirror result = checks.signature(method).getReturnType();
    if (Members.isStatic(method)
        || !method.getParameters().isEmpty()
        || result.getKind() == TypeKind.VOID) {
      checks.report(
          method,
          Message.BAD_SIGNATURE,
          Checks.describe(method),
          Mark.TRANSFORM_BY,
          "an instance method with no parameters that returns the result");
      return null;
    }
    return checks.shape(result, Usage.OUTPUT, method) == null ? null : method;
  }

  private @Nullable ExecutableElement filter() {
    ExecutableElement method = marked.only(Mark.FILTER_BY).map(Marked::method).orElse(null);
    if (method == null) {
      return null;
    }
    TypeMirror result =
        marked.with(Mark.TRANSFORM_BY).stream()
            .map(transform -> checks.signature(transform.method()).getReturnType())
            .findFirst()
            .orElse(type.asType());
    List<? extends VariableElement> parameters = method.getParameters();
    boolean fits =
        Members.isStatic(method)
            ? parameters.size() == 1
                && checks.types.isAssignable(result, parameters.getFirst().asType())
            : parameters.isEmpty();
    if (!fits || method.getReturnType().getKind() != TypeKind.BOOLEAN) {
      checks.report(
          method,
          Message.BAD_SIGNATURE,
          Checks.describe(method),
          Mark.FILTER_BY,
          "a boolean instance method with no parameters, or a static one that takes "
              + Checks.simpleName(result));
      return null;
    }
    return method;
  }
}
