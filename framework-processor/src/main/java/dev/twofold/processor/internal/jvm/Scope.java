package dev.twofold.processor.internal.jvm;

import com.google.common.base.CaseFormat;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * The generated handler class while it is being written: its constants and helper methods, each
 * made once, and which of the user's types it can name.
 */
final class Scope {
  final Types types;
  final Elements elements;
  final ClassName self;
  private final PackageElement home;
  private final NameAllocator names = new NameAllocator();
  private final Map<Object, String> known = new HashMap<>();
  private final List<FieldSpec> constants = new ArrayList<>();
  private final Map<String, Optional<MethodSpec>> methods = new LinkedHashMap<>();

  Scope(ProcessingEnvironment environment, TypeElement projection, ClassName self) {
    this.types = environment.getTypeUtils();
    this.elements = environment.getElementUtils();
    this.self = self;
    this.home = elements.getPackageOf(projection);
    Stream.of(
            "FACTS",
            "SLOTS",
            "readState",
            "writeState",
            "readShared",
            "writeShared",
            "writeResult",
            "getClass")
        .forEach(this::freeName);
  }

  /** Without a tag, the allocator would draw a secure random one. */
  private String freeName(String wanted) {
    return names.newName(wanted, new Object());
  }

  /** Returns the name of a constant, declaring it after those that its initialiser needs. */
  String constant(Object key, String name, TypeName type, Supplier<CodeBlock> initialiser) {
    List<Object> id = List.of("constant", key);
    String existing = known.get(id);
    if (existing != null) {
      return existing;
    }
    String unique = freeName(CaseFormat.UPPER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, name));
    known.put(id, unique);
    CodeBlock code = initialiser.get();
    constants.add(
        FieldSpec.builder(type, unique, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .initializer(code)
            .build());
    return unique;
  }

  /** Returns the name of a static method, whose body may call the method itself. */
  String method(Object key, String name, Consumer<MethodSpec.Builder> body) {
    List<Object> id = List.of("method", key);
    String existing = known.get(id);
    if (existing != null) {
      return existing;
    }
    String unique = freeName(name);
    known.put(id, unique);
    methods.put(unique, Optional.empty());
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(unique).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
    body.accept(method);
    methods.put(unique, Optional.of(method.build()));
    return unique;
  }

  List<FieldSpec> constants() {
    return constants;
  }

  List<MethodSpec> methods() {
    return methods.values().stream().map(Optional::orElseThrow).toList();
  }

  /** Returns a type as generated code holds it: as {@code Object}, unless it can name it. */
  TypeName name(TypeMirror type) {
    return canName(type) ? TypeName.get(type) : ClassName.OBJECT;
  }

  boolean canName(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> canName(((ArrayType) type).getComponentType());
      case DECLARED ->
          isVisible(types.asElement(type))
              && ((DeclaredType) type).getTypeArguments().stream().allMatch(this::canName);
      default -> type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID;
    };
  }

  /** Returns whether generated code may name a type or a member, and the types around it. */
  boolean isVisible(@Nullable Element element) {
    if (element == null || element instanceof PackageElement) {
      return true;
    }
    Set<Modifier> modifiers = element.getModifiers();
    boolean isOpen =
        modifiers.contains(Modifier.PUBLIC)
            || (!modifiers.contains(Modifier.PRIVATE)
                && elements.getPackageOf(element).equals(home));
    return isOpen && isVisible(element.getEnclosingElement());
  }

  /** Returns an expression for a type's class. */
  CodeBlock classOf(TypeMirror type) {
    TypeMirror erased = types.erasure(type);
    if (canName(erased)) {
      return CodeBlock.of("$T.class", erased);
    }
    if (erased.getKind() == TypeKind.ARRAY) {
      return CodeBlock.of("$L.arrayType()", classOf(((ArrayType) erased).getComponentType()));
    }
    String binaryName = elements.getBinaryName((TypeElement) types.asElement(erased)).toString();
    TypeName anyClass =
        ParameterizedTypeName.get(
            ClassName.get(Class.class), WildcardTypeName.subtypeOf(Object.class));
    return CodeBlock.of(
        "$L",
        constant(
            binaryName,
            simpleName(erased) + "Class",
            anyClass,
            () -> CodeBlock.of("$T.type($T.class, $S)", Library.ACCESS, self, binaryName)));
  }

  /** Returns a word for a type, to build names from. */
  String simpleName(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        ? capitalise(types.asElement(type).getSimpleName())
        : "Value";
  }

  static String capitalise(CharSequence name) {
    return Character.toUpperCase(name.charAt(0)) + name.toString().substring(1);
  }

  static CodeBlock strings(Collection<String> values) {
    return values.stream().map(value -> CodeBlock.of("$S", value)).collect(CodeBlock.joining(", "));
  }
}
