package dev.twofold.processor.internal.jvm;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.twofold.processor.internal.model.HandlerMethod;
import dev.twofold.processor.internal.model.HandlerMethod.Parameter;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.Route;
import dev.twofold.processor.internal.model.Route.Call;
import dev.twofold.processor.internal.model.SharedState;
import dev.twofold.processor.internal.model.StateLayout;
import dev.twofold.processor.internal.shape.Members;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Writes the class that dispatches events to the user's methods. */
final class HandlerWriter {
  // A method that may change the event gets a copy of its own, as it does in the script.
  private static final String FOR_HANDLER = "";
  private static final String FOR_CREATED = "First";
  private static final String FOR_UPCAST_KEY = "Key";

  private final ProjectionModel model;
  private final DeclaredType stateType;
  private final TypeName state;
  private final Scope scope;
  private final MemberAccess members;
  private final Keys keys;
  private final Readers readers;
  private final Writers writers;

  HandlerWriter(ProcessingEnvironment environment, ProjectionModel model, ClassName name) {
    this.model = model;
    this.stateType = model.state().type();
    this.state = TypeName.get(stateType);
    this.scope = new Scope(environment, model.type(), name);
    this.members = new MemberAccess(scope);
    this.keys = new Keys(scope, members);
    this.readers = new Readers(scope, members, keys);
    this.writers = new Writers(scope, members, keys);
  }

  TypeSpec write() {
    List<MethodSpec> methods = new ArrayList<>();
    if (model.partitioning() == ProjectionModel.Partitioning.BY_KEY) {
      methods.add(partition());
      keyText().ifPresent(methods::add);
    }
    methods.add(decode());
    methods.add(initial("initial", state, model.state(), model.init()));
    if (model.created() != null) {
      methods.add(
          step(
              "created",
              byEventType(route -> handle(Objects.requireNonNull(route.created()), FOR_CREATED))));
    }
    methods.add(step("apply", byEventType(route -> handle(route.handler(), FOR_HANDLER))));
    if (model.deleted() != null) {
      methods.add(
          step("deleted", handle(new Call(model.deleted(), null, null, null), FOR_HANDLER)));
    }
    methods.add(
        override("reloadsEachEvent")
            .returns(boolean.class)
            .addStatement("return FACTS.reloadsEachEvent()")
            .build());
    isOrdinary().ifPresent(methods::add);
    methods.addAll(codec("State", state, model.state()));
    if (model.hasResults()) {
      methods.add(result());
      if (model.transform() == null) {
        methods.add(isOwnResult());
      }
    }
    SharedState shared = model.shared();
    if (shared != null) {
      methods.add(initial("initialShared", ClassName.OBJECT, shared.shape(), shared.init()));
      methods.addAll(codec("Shared", ClassName.OBJECT, shared.shape()));
    }
    if (model.reset() != null) {
      methods.add(reset(model.reset()));
    }
    FieldSpec slots = slots();

    return TypeSpec.classBuilder(scope.self)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .addSuperinterface(ParameterizedTypeName.get(Library.HANDLER, state))
        .addField(slots)
        .addFields(scope.constants())
        .addField(
            FieldSpec.builder(Library.CONTEXT, "context", Modifier.PRIVATE, Modifier.FINAL)
                .initializer("new $T()", Library.CONTEXT)
                .build())
        .addMethods(methods)
        .addMethods(scope.methods())
        .build();
  }

  private MethodSpec partition() {
    CodeBlock body =
        byEventType(route -> {
          CodeBlock key = key(Objects.requireNonNull(route.key()));
          return statement("key = $L", keys.print(Objects.requireNonNull(route.keyShape()), key));
        });
    return override("partition")
        .returns(String.class)
        .addParameter(Library.EVENT, "event")
        .addException(Exception.class)
        .addStatement("$T key = null", String.class)
        .addCode(body)
        .addStatement("return key")
        .build();
  }

  private CodeBlock key(Call key) {
    return call(key, "null", key.upcast() == null ? FOR_HANDLER : FOR_UPCAST_KEY);
  }

  private Optional<MethodSpec> keyText() {
    Map<CodeBlock, Shape> byClass = new LinkedHashMap<>();
    model.routes().stream()
        .map(route -> Objects.requireNonNull(route.keyShape()))
        .filter(key -> !(key instanceof Shape.Scalar))
        .forEach(key -> byClass.put(scope.classOf(key.type()), key));
    MethodSpec.Builder method =
        override("keyText").returns(String.class).addParameter(Object.class, "key");
    byClass.forEach((type, key) ->
        method
            .beginControlFlow("if ($L.isInstance(key))", type)
            .addStatement(
                "return $L", keys.print(key, CodeBlock.of("($T) key", scope.name(key.type()))))
            .endControlFlow());
    return byClass.isEmpty()
        ? Optional.empty()
        : Optional.of(method.addStatement("return key.toString()").build());
  }

  private Optional<MethodSpec> isOrdinary() {
    Checks checks = new Checks(scope, members);
    return Checks.all(
            Stream.of(
                checks.isOrdinary(model.state(), "state", model.table()),
                Optional.ofNullable(model.shared())
                    .flatMap(shared -> checks.isOrdinary(shared.shape(), "shared", null))))
        .map(condition ->
            override("isOrdinary")
                .returns(boolean.class)
                .addParameter(state, "state")
                .addParameter(Object.class, "shared")
                .addStatement("return $L", condition)
                .build());
  }

  private MethodSpec reset(HandlerMethod reset) {
    List<CodeBlock> arguments = reset.parameters().stream().map(it -> CodeBlock.of("sql")).toList();
    return override("reset")
        .addParameter(Library.HANDLE, "sql")
        .addStatement(members.call(stateType, reset.method(), CodeBlock.of("initial()"), arguments))
        .build();
  }

  private MethodSpec decode() {
    CodeBlock body =
        byEventType(route -> {
          CodeBlock.Builder code = CodeBlock.builder();
          Call call = route.handler();
          while (call.upcast() != null) {
            call = call.upcast();
          }
          if (call.body() != null) {
            code.addStatement(body(call, FOR_HANDLER));
          }
          if (call.metadata() != null) {
            code.addStatement(metadata(call, FOR_HANDLER));
          }
          return code.build();
        });
    return override("decode")
        .addParameter(Library.EVENT, "event")
        .addException(Exception.class)
        .addCode(body)
        .build();
  }

  private MethodSpec initial(
      String name, TypeName type, ObjectShape shape, @Nullable ExecutableElement init) {
    return override(name).returns(type).addStatement("return $L", initial(shape, init)).build();
  }

  private CodeBlock initial(ObjectShape shape, @Nullable ExecutableElement init) {
    return init == null
        ? members.create(shape, Members.plainConstructor(shape.element()).orElseThrow(), List.of())
        : returned(members.create(shape, init, List.of()), init);
  }

  private MethodSpec step(String name, CodeBlock body) {
    return override(name)
        .returns(state)
        .addParameter(state, "state")
        .addParameter(Object.class, "shared")
        .addParameter(Library.EVENT, "event")
        .addParameter(Library.EFFECTS, "effects")
        .addException(Exception.class)
        .addCode(body)
        .addStatement("return state")
        .build();
  }

  /** Returns a switch on the event's type, or plain statements if all types run the same. */
  private CodeBlock byEventType(Function<Route, CodeBlock> statements) {
    Map<CodeBlock, List<String>> cases = new LinkedHashMap<>();
    CodeBlock otherwise = null;
    for (Route route : model.routes()) {
      CodeBlock code = statements.apply(route);
      if (route.eventType() == null) {
        otherwise = code;
        cases.remove(code);
      } else {
        cases.computeIfAbsent(code, key -> new ArrayList<>()).add(route.eventType());
      }
    }
    if (cases.isEmpty() || (cases.size() == 1 && otherwise == null)) {
      return otherwise != null ? otherwise : cases.keySet().iterator().next();
    }
    CodeBlock.Builder code = CodeBlock.builder().beginControlFlow("switch (event.eventType())");
    cases.forEach(
        (body, types) -> code.add(branch(CodeBlock.of("case $L", Scope.strings(types)), body)));
    if (otherwise != null) {
      code.add(branch(CodeBlock.of("default"), otherwise));
    }
    return code.endControlFlow().build();
  }

  private static CodeBlock branch(CodeBlock label, CodeBlock body) {
    return body.toString().lines().count() == 1
        ? CodeBlock.of("$L -> $L", label, body)
        : CodeBlock.builder().beginControlFlow("$L ->", label).add(body).endControlFlow().build();
  }

  private CodeBlock handle(Call call, String use) {
    CodeBlock invocation = call(call, "effects", use);
    return call.target().returnsState()
        ? statement("state = $L", returned(invocation, call.target().method()))
        : statement("$L", invocation);
  }

  private CodeBlock call(Call call, String effects, String use) {
    List<CodeBlock> arguments =
        call.target().parameters().stream()
            .map(parameter -> argument(call, parameter, effects, use))
            .toList();
    return members.call(stateType, call.target().method(), CodeBlock.of("state"), arguments);
  }

  private CodeBlock argument(Call call, Parameter parameter, String effects, String use) {
    TypeName type = scope.name(parameter.type());
    return switch (parameter.role()) {
      case BODY -> bodyArgument(call, type, use);
      case METADATA -> metadata(call, use);
      case CONTEXT -> CodeBlock.of("context.of(event, $L)", effects);
      case SHARED -> CodeBlock.of("($T) shared", type);
      case HANDLE -> CodeBlock.of("effects.sql()");
    };
  }

  private CodeBlock bodyArgument(Call call, TypeName type, String use) {
    Call upcast = call.upcast();
    TypeMirror given =
        upcast == null
            ? Objects.requireNonNull(call.body()).type()
            : upcast.target().method().getReturnType();
    CodeBlock body =
        upcast == null
            ? body(call, use)
            : CodeBlock.of(
                "$T.requireNonNull($L, $S)",
                Objects.class,
                call(upcast, "null", use),
                upcast.target().method().getSimpleName() + " returned null as the event");
    // The cast keeps an overload for the event's own class from being picked.
    return type.equals(scope.name(given)) ? body : CodeBlock.of("($T) $L", type, body);
  }

  private CodeBlock body(Call call, String use) {
    return CodeBlock.of(
        "event.body($L)", readers.decoder(Objects.requireNonNull(call.body()), use));
  }

  private CodeBlock metadata(Call call, String use) {
    return CodeBlock.of(
        "event.metadata($L)", readers.decoder(Objects.requireNonNull(call.metadata()), use));
  }

  private List<MethodSpec> codec(String noun, TypeName type, ObjectShape shape) {
    TypeName exact = scope.name(shape.type());
    return List.of(
        override("write" + noun)
            .addParameter(type, "state")
            .addParameter(Library.GENERATOR, "json")
            .addException(IOException.class)
            .addStatement("SLOTS.check(state)")
            .addStatement(
                "$L($Lstate, json)",
                writers.object(shape),
                exact.equals(type) ? "" : CodeBlock.of("($T) ", exact))
            .build(),
        override("read" + noun)
            .returns(type)
            .addParameter(Library.PARSER, "json")
            .addException(IOException.class)
            .addStatement("return $L($T.object(json))", readers.object(shape), Library.READ)
            .build());
  }

  private MethodSpec result() {
    MethodSpec.Builder method =
        override("writeResult")
            .addParameter(state, "state")
            .addParameter(Library.GENERATOR, "json")
            .addException(Exception.class);
    CodeBlock self = CodeBlock.of("state");
    ExecutableElement filter = model.filter();
    if (filter != null && !Members.isStatic(filter)) {
      rejectUnless(method, members.call(stateType, filter, self, List.of()));
    }
    CodeBlock result = self;
    if (model.transform() != null) {
      method.addStatement(
          "var result = $L", members.call(stateType, model.transform(), self, List.of()));
      result = CodeBlock.of("result");
    }
    if (filter != null && Members.isStatic(filter)) {
      TypeName tested = scope.name(filter.getParameters().get(0).asType());
      rejectUnless(
          method,
          members.call(stateType, filter, self, List.of(CodeBlock.of("($T) $L", tested, result))));
    }
    return method.addStatement("$T.write($L, json)", Library.OUTPUT, result).build();
  }

  private MethodSpec isOwnResult() {
    ExecutableElement filter = model.filter();
    CodeBlock self = CodeBlock.of("state");
    CodeBlock test = CodeBlock.of("true");
    if (filter != null) {
      List<CodeBlock> arguments =
          filter.getParameters().stream()
              .map(tested -> CodeBlock.of("($T) $L", scope.name(tested.asType()), self))
              .toList();
      test = members.call(stateType, filter, self, arguments);
    }
    return override("isOwnResult")
        .returns(boolean.class)
        .addParameter(state, "state")
        .addException(Exception.class)
        .addStatement("return $L", test)
        .build();
  }

  private static void rejectUnless(MethodSpec.Builder method, CodeBlock test) {
    method
        .beginControlFlow("if (!$L)", test)
        .addStatement("json.writeNull()")
        .addStatement("return")
        .endControlFlow();
  }

  private FieldSpec slots() {
    List<CodeBlock> initialStates = new ArrayList<>();
    List<CodeBlock> newObjects = new ArrayList<>();
    StateLayout layout = StateLayout.of(model);
    if (model.init() != null && !layout.collections().isEmpty()) {
      initialStates.add(CodeBlock.of("() -> $L", initial(model.state(), model.init())));
    }
    SharedState shared = model.shared();
    if (shared != null && shared.init() != null && !layout.collections().isEmpty()) {
      initialStates.add(CodeBlock.of("() -> $L", initial(shared.shape(), shared.init())));
    }
    for (ObjectShape owner : layout.owners()) {
      if (Members.plainConstructor(owner.element()).isPresent()) {
        newObjects.add(CodeBlock.of("() -> $L", initial(owner, null)));
      }
    }
    return FieldSpec.builder(
            Library.SLOTS, "SLOTS", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .initializer(
            "new $1T(FACTS, $2T.of($3L), $2T.of($4L))",
            Library.SLOTS,
            List.class,
            CodeBlock.join(initialStates, ", "),
            CodeBlock.join(newObjects, ", "))
        .build();
  }

  private static CodeBlock returned(CodeBlock call, ExecutableElement method) {
    return CodeBlock.of("$T.returned($L, $S)", Library.STATES, call, method.getSimpleName());
  }

  private static CodeBlock statement(String format, Object... arguments) {
    return CodeBlock.builder().addStatement(format, arguments).build();
  }

  static MethodSpec.Builder override(String name) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC);
  }
}
