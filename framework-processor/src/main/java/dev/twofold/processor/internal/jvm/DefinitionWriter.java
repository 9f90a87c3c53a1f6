package dev.twofold.processor.internal.jvm;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.twofold.annotations.Engine;
import dev.twofold.annotations.Target;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.TableModel;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Writes the class through which the runtime finds and runs a projection. */
public final class DefinitionWriter {
  /** The interface that the generated class implements. */
  public static final String SERVICE = Library.DEFINITION.canonicalName();

  /** What generated code cannot avoid, given the user's types. */
  private static final List<String> SUPPRESSED =
      List.of(
          "all",
          "auxiliaryclass",
          "cast",
          "deprecation",
          "exports",
          "rawtypes",
          "removal",
          "unchecked");

  private DefinitionWriter() {}

  /** Returns the name of a projection's generated class, such as {@code Twofold_Outer_Inner}. */
  public static ClassName className(TypeElement projection) {
    ClassName type = ClassName.get(projection);
    return ClassName.get(type.packageName(), "Twofold_" + String.join("_", type.simpleNames()));
  }

  /** Returns the source of a sound projection's class. */
  public static JavaFile write(ProcessingEnvironment environment, ProjectionModel model) {
    ClassName name = className(model.type());
    ClassName handler = name.nestedClass("GeneratedHandler");
    ClassName state = ClassName.get(model.type());
    AnnotationSpec suppressed =
        AnnotationSpec.builder(SuppressWarnings.class)
            .addMember("value", "{$L}", Scope.strings(SUPPRESSED))
            .build();

    CodeBlock targets =
        model.targets().stream()
            .map(it -> CodeBlock.of("$T.$L", Target.class, it))
            .collect(CodeBlock.joining(", "));

    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc("Runs {@code $L} on the JVM.\n", String.join(".", state.simpleNames()))
            .addAnnotation(suppressed)
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addSuperinterface(ParameterizedTypeName.get(Library.DEFINITION, state))
            .addField(
                FieldSpec.builder(
                        Library.FACTS, "FACTS", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                    .initializer("$T.of($T.class)", Library.FACTS, name)
                    .build())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Creates the definition.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .build())
            .addMethod(getter("name", ClassName.get(String.class), "$S", model.name()))
            .addMethod(
                getter(
                    "stateType",
                    ParameterizedTypeName.get(ClassName.get(Class.class), state),
                    "$T.class",
                    state))
            .addMethod(
                getter(
                    "selector",
                    Library.SELECTOR,
                    "$T.$L($L)",
                    Library.SELECTOR,
                    model.source().kind().name().toLowerCase(Locale.ROOT),
                    Scope.strings(model.source().names())))
            .addMethod(
                getter(
                    "partitioning",
                    Library.PARTITIONING,
                    "$T.$L",
                    Library.PARTITIONING,
                    model.partitioning()))
            .addMethod(
                getter(
                    "handledTypes",
                    ParameterizedTypeName.get(Set.class, String.class),
                    "$T.of($L)",
                    Set.class,
                    Scope.strings(model.eventTypes())));
    flag(type, "handlesAny", model.any() != null);
    flag(type, "handlesDeleted", model.deleted() != null);
    flag(type, "hasShared", model.shared() != null);
    flag(type, "hasResults", model.hasResults());
    flag(type, "usesSql", model.usesSql());
    flag(type, "hasReset", model.reset() != null);
    String output = model.outputStream();
    if (output != null) {
      String stream = output.isEmpty() ? "$projections-" + model.name() + "-result" : output;
      type.addMethod(getter("resultStream", ClassName.get(String.class), "$S", stream));
    }
    if (model.table() != null) {
      type.addMethod(table(model.table()));
    }
    type.addMethod(getter("emits", TypeName.BOOLEAN, "FACTS.emits()"))
        .addMethod(getter("links", TypeName.BOOLEAN, "FACTS.links()"))
        .addMethod(
            getter(
                "fingerprint", ClassName.get(String.class), "FACTS.fingerprint($T.class)", state))
        .addMethod(
            getter("engine", ClassName.get(Engine.class), "$T.$L", Engine.class, model.engine()))
        .addMethod(
            getter(
                "targets",
                ParameterizedTypeName.get(Set.class, Target.class),
                "$T.of($L)",
                Set.class,
                targets))
        .addMethod(
            HandlerWriter.override("newHandler")
                .returns(ParameterizedTypeName.get(Library.HANDLER, state))
                .addStatement("FACTS.checkLocale()")
                .addStatement("return new $T()", handler)
                .build())
        .addType(new HandlerWriter(environment, model, handler).write());
    return JavaFile.builder(name.packageName(), type.build())
        .addFileComment("Generated by Twofold. Do not edit.")
        .build();
  }

  private static MethodSpec table(TableModel table) {
    CodeBlock indexes =
        table.indexes().stream()
            .map(index -> CodeBlock.of("$T.of($L)", List.class, Scope.strings(index)))
            .collect(CodeBlock.joining(", "));
    return getter(
        "table",
        Library.TABLE,
        "new $T(\n$S,\n$L,\n$L,\n$L,\n$T.of($L))",
        Library.TABLE,
        table.name(),
        columns(table.keys()),
        table.compositeKey(),
        columns(table.columns()),
        List.class,
        indexes);
  }

  private static CodeBlock columns(List<TableModel.Column> columns) {
    CodeBlock list =
        columns.stream()
            .map(it ->
                CodeBlock.of(
                    "\nnew $T($S, $S, $T.$L)",
                    Library.TABLE.nestedClass("Column"),
                    it.name(),
                    it.property(),
                    Library.COLUMN_TYPE,
                    it.type()))
            .collect(CodeBlock.joining(","));
    return CodeBlock.of("$T.of($>$>$L$<$<)", List.class, list);
  }

  private static void flag(TypeSpec.Builder type, String name, boolean isSet) {
    if (isSet) {
      type.addMethod(getter(name, TypeName.BOOLEAN, "true"));
    }
  }

  private static MethodSpec getter(String name, TypeName type, String format, Object... arguments) {
    return HandlerWriter.override(name)
        .returns(type)
        .addStatement("return " + format, arguments)
        .build();
  }
}
