package dev.twofold.processor.internal.script.frontend;

import com.sun.source.util.Trees;
import dev.twofold.annotations.Context;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.model.HandlerMethod;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.Route;
import dev.twofold.processor.internal.model.SharedState;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Program;
import dev.twofold.processor.internal.script.tree.ShapeWalk;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.StateFacts;
import dev.twofold.processor.internal.script.tree.Storage;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Shapes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Lowers all that a projection's methods reach. */
public final class Frontend {
  private final ProjectionModel model;
  private final Lowering lowering;
  private final Variable state;
  private final Variable shared;
  private final Variable event;
  private final List<Expr> upcasts = new ArrayList<>();
  private final EntryPoints entryPoints;

  private Frontend(ProjectionModel model, Lowering lowering) {
    this.model = model;
    this.lowering = lowering;
    SharedState sharedState = model.shared();
    this.state = Variable.neverNull("state", Type.of(model.type().asType()));
    this.shared =
        Variable.neverNull(
            "shared", sharedState == null ? Type.OPAQUE : Type.of(sharedState.shape().type()));
    this.event = Variable.neverNull("event", lowering.type(Context.class.getName()));
    this.entryPoints = lowerEntryPoints();
    lowering.finish();
  }

  /** Lowers a projection; again, if a class turns out to have subclasses that override it. */
  public static Frontend lower(
      ProjectionModel model, Trees trees, ProcessingEnvironment environment, Shapes shapes) {
    Set<String> extended = new HashSet<>();
    while (true) {
      Frontend frontend =
          new Frontend(
              model, new Lowering(trees, environment, shapes, model.type(), Set.copyOf(extended)));
      List<String> superclasses =
          frontend.program().classes().stream()
              .flatMap(type -> type.withSupertypes().stream().skip(1))
              .filter(type -> type.isUser() && !frontend.lowering.isPolymorphic(type))
              .map(Type::name)
              .toList();
      if (!extended.addAll(superclasses)) {
        return frontend;
      }
    }
  }

  public Program program() {
    return lowering.program;
  }

  public EntryPoints entryPoints() {
    return entryPoints;
  }

  public List<Problem> problems() {
    return lowering.problems();
  }

  /** Returns whether anything reads a field of a state's classes that is not part of the state. */
  public boolean readsUnstoredField(Slot root) {
    return ShapeWalk.below(root.shape()).stream()
        .anyMatch(shape ->
            shape instanceof ObjectShape object
                && lowering.fields.all(Type.of(object.type())).stream()
                    .filter(field ->
                        object.properties().stream().noneMatch(it -> field.equals(it.field())))
                    .anyMatch(
                        field -> program().readFields().contains(lowering.fields.of(field).id())));
  }

  public boolean isClean() {
    return lowering.isClean();
  }

  /** Returns how a state, or the shared one, is turned from and into its JSON. */
  public Storage storage(Slot root, Variable variable, StateFacts facts) {
    Storage storage =
        new Storage(
            lowering.at(
                model.type(), () -> new StateLoader(lowering, facts).recode(root, variable.read())),
            lowering.at(
                model.type(), () -> new StateSaver(lowering, facts).recode(root, variable.read())));
    lowering.finish();
    return storage;
  }

  private EntryPoints lowerEntryPoints() {
    SharedState sharedState = model.shared();
    HandlerMethod deleted = model.deleted();
    return new EntryPoints(
        state,
        shared,
        event,
        initial(model.state(), model.init()),
        sharedState == null ? null : initial(sharedState.shape(), sharedState.init()),
        model.routes().stream().map(this::route).toList(),
        deleted == null ? null : step(new Route.Call(deleted, null, null, null)),
        model.hasResults() ? result() : null,
        upcasts,
        blanks());
  }

  private Expr initial(ObjectShape shape, @Nullable ExecutableElement init) {
    ExecutableElement creator = init != null ? init : shape.construction().creator();
    Type type = Type.of(shape.type());
    return lowering.at(
        creator == null ? shape.element() : creator,
        () -> {
          lowering.readers.readWhole(shape);
          if (creator == null || (init == null && !creator.getParameters().isEmpty())) {
            throw new Type.Unresolved();
          }
          return Exprs.nonNull(lowering.calls.call(null, creator, List.of(), type));
        });
  }

  /**
   * A reloaded object takes its comparators, and its fields that are not stored, from a new one.
   */
  private List<EntryPoints.Blank> blanks() {
    List<EntryPoints.Blank> blanks = new ArrayList<>();
    List<Shape> roots =
        Stream.concat(
                Stream.of(model.state()), Stream.ofNullable(model.shared()).map(SharedState::shape))
            .<Shape>map(it -> it)
            .toList();
    for (Shape shape :
        roots.stream().flatMap(root -> ShapeWalk.below(root).stream()).distinct().toList()) {
      if (shape instanceof ObjectShape object
          && !object.isRecord()
          && object.construction().creator() != null) {
        Type type = Type.of(object.type());
        if (lowering.fields.all(type).stream()
            .anyMatch(field -> Type.of(field.asType()).isContainer())) {
          blanks.add(new EntryPoints.Blank(object, initial(object, null)));
        }
      }
    }
    return blanks;
  }

  private EntryPoints.Route route(Route route) {
    Route.Call key = route.key();
    Route.Call created = route.created();
    return new EntryPoints.Route(
        route.eventType(),
        key == null ? null : lowering.at(key.target().method(), () -> partition(call(key))),
        created == null ? null : step(created),
        step(route.handler()));
  }

  /** The engine spells numbers in its own culture, so a key is always text. */
  private Expr partition(Expr key) {
    Expr name = lowering.keys.encode(key);
    return Expr.Intrinsic.of(
        Type.STRING, name.type().equals(Type.STRING) ? "$checked({0})" : "$partition({0})", name);
  }

  private EntryPoints.Step step(Route.Call call) {
    boolean returnsState = call.target().returnsState();
    Expr invoked =
        lowering.at(
            call.target().method(), () -> returnsState ? Exprs.nonNull(call(call)) : call(call));
    return new EntryPoints.Step(invoked, returnsState);
  }

  private Expr call(Route.Call call) {
    List<Expr> arguments = new ArrayList<>();
    for (HandlerMethod.Parameter parameter : call.target().parameters()) {
      arguments.add(
          switch (parameter.role()) {
            case BODY -> body(call);
            case METADATA -> lowering.readers.metadata(resolved(call.metadata()), event.read());
            case CONTEXT -> event.read();
            case SHARED -> shared.read();
            case HANDLE -> throw new Type.Unresolved();
          });
    }
    return call(call.target().method(), arguments);
  }

  private Expr body(Route.Call call) {
    Route.Call upcast = call.upcast();
    if (upcast == null) {
      return lowering.readers.body(resolved(call.body()), event.read());
    }
    Expr current = Exprs.nonNull(call(upcast));
    upcasts.add(current);
    return current;
  }

  private Expr call(ExecutableElement method, List<Expr> arguments) {
    return lowering.calls.call(Members.isStatic(method) ? null : state.read(), method, arguments);
  }

  private static Shape resolved(@Nullable Shape shape) {
    if (shape == null) {
      throw new Type.Unresolved();
    }
    return shape;
  }

  private Expr result() {
    ExecutableElement transform = model.transform();
    ExecutableElement filter = model.filter();
    Expr value =
        transform == null ? state.read() : lowering.at(transform, () -> call(transform, List.of()));
    UnaryOperator<Expr> publish =
        it ->
            lowering.at(
                transform == null ? model.type() : transform, () -> lowering.outputs.publish(it));
    if (filter == null) {
      return publish.apply(value);
    }
    return lowering.at(
        filter,
        () ->
            filter.getParameters().isEmpty()
                ? Exprs.choose(passes(filter, List.of()), publish.apply(value), Expr.Literal.NULL)
                : Exprs.let(
                    value,
                    it ->
                        Exprs.choose(
                            passes(filter, List.of(it)), publish.apply(it), Expr.Literal.NULL)));
  }

  private Expr passes(ExecutableElement filter, List<Expr> arguments) {
    return lowering.conversions.convert(call(filter, arguments), Type.BOOLEAN);
  }
}
