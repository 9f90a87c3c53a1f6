package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.classfile.ClassPath;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Lowers the members of classes that have no source here, such as events from another jar. Their
 * signatures cannot tell whether an accessor or a constructor does more than it seems to.
 */
final class ClassFiles {
  private final Lowering lowering;
  private final ClassPath classPath;
  private final Map<Element, List<MethodNode>> methodsByClass = new HashMap<>();
  private final Map<List<Object>, Method> lowered = new HashMap<>();

  ClassFiles(Lowering lowering, ProcessingEnvironment environment) {
    this.lowering = lowering;
    this.classPath = new ClassPath(environment);
  }

  /** Returns whether a member's code is only in a class file. */
  boolean has(ExecutableElement member) {
    return code(member).isPresent();
  }

  /** Returns whether a static method makes an object of its own class. */
  static boolean isFactory(ExecutableElement method) {
    return Type.of(method.getReturnType()).name().equals(Members.owner(method).name());
  }

  /** Returns the field that a method only returns, or only assigns its parameter to. */
  @Nullable VariableElement accessedField(ExecutableElement method) {
    List<AbstractInsnNode> code =
        code(method).map(it -> List.of(it.instructions.toArray())).orElse(List.of());
    int count = method.getParameters().size();
    boolean isPlain =
        count <= 1
            && !Members.isStatic(method)
            && code.size() == count + 3
            && IntStream.rangeClosed(0, count)
                .allMatch(i -> code.get(i) instanceof VarInsnNode load && load.var == i)
            && code.get(count + 1).getOpcode()
                == (count == 0 ? Opcodes.GETFIELD : Opcodes.PUTFIELD);
    return isPlain ? field((FieldInsnNode) code.get(count + 1)) : null;
  }

  /** Calls a method, with its arguments converted. */
  Expr call(Invocation call, List<Expr> arguments) {
    List<Expr> all = new ArrayList<>(arguments);
    if (call.receiver() != null) {
      all.add(0, Exprs.nonNull(call.self()));
    }
    List<Object> key = List.of(call.member(), all.stream().map(Expr::type).toList());
    Method method = lowered.get(key);
    if (method == null) {
      List<Variable> parameters =
          all.stream()
              .map(it ->
                  new Variable(
                      Names.capitalised(it.type()).toLowerCase(Locale.ROOT) + "Value", it.type()))
              .toList();
      method = new Method(call.name(), parameters, call.resultType());
      lowered.put(key, method);
      try {
        method.define(
            new Stmt.Block(statements(call.member(), Exprs.read(parameters), call.resultType())));
      } catch (Refusal refusal) {
        lowered.remove(key);
        throw refusal;
      }
    }
    return new Expr.Invoke(method, all);
  }

  /** Returns what a constructor does to a new object. */
  List<Stmt> construct(ExecutableElement constructor, Variable self, List<Variable> parameters) {
    List<Expr> arguments = new ArrayList<>(Exprs.read(parameters));
    arguments.add(0, self.read());
    return statements(constructor, arguments, Type.VOID);
  }

  List<Stmt> statements(ExecutableElement member, List<Expr> arguments, Type result) {
    MethodNode code =
        code(member).orElseThrow(() -> new Refusal(Message.NO_BODY, Members.describe(member)));
    return new Bytecode(lowering, this, member, result).lower(code, arguments);
  }

  @Nullable VariableElement field(FieldInsnNode use) {
    return members(use.owner)
        .filter(it -> it.getKind().isField() && Members.name(it).equals(use.name))
        .map(VariableElement.class::cast)
        .findFirst()
        .orElse(null);
  }

  @Nullable ExecutableElement method(MethodInsnNode call) {
    return members(call.owner)
        .filter(ExecutableElement.class::isInstance)
        .map(ExecutableElement.class::cast)
        .filter(it -> matches(it, call.name, call.desc))
        .findFirst()
        .orElse(null);
  }

  @Nullable Type type(String internalName) {
    TypeElement type = lowering.elements.getTypeElement(internalName.replaceAll("[/$]", "."));
    return type == null ? null : Type.of(lowering.types.erasure(type.asType()));
  }

  private Stream<Element> members(String internalName) {
    return Stream.ofNullable(type(internalName))
        .flatMap(type -> type.withSupertypes().stream())
        .flatMap(type -> type.declaration().getEnclosedElements().stream());
  }

  private Optional<MethodNode> code(ExecutableElement member) {
    return methodsByClass.computeIfAbsent(Members.declaring(member), this::read).stream()
        .filter(it -> it.instructions.size() > 0 && matches(member, it.name, it.desc))
        .findFirst();
  }

  private List<MethodNode> read(Element type) {
    ClassNode node = new ClassNode();
    if (lowering.trees.getTree(type) == null) {
      classPath
          .open(internalName(type))
          .ifPresent(it -> it.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES));
    }
    return node.methods;
  }

  private boolean matches(ExecutableElement member, String name, String descriptor) {
    return Members.name(member).equals(name)
        && descriptor.equals(
            Members.parameterTypes(member).stream()
                    .map(this::descriptor)
                    .collect(Collectors.joining("", "(", ")"))
                + descriptor(member.getReturnType()));
  }

  private String descriptor(TypeMirror type) {
    return switch (type.getKind()) {
      case BOOLEAN -> "Z";
      case LONG -> "J";
      case ARRAY -> "[" + descriptor(((ArrayType) type).getComponentType());
      case TYPEVAR -> descriptor(lowering.types.erasure(type));
      case DECLARED, ERROR -> "L" + internalName(((DeclaredType) type).asElement()) + ";";
      default -> type.getKind().name().substring(0, 1);
    };
  }

  private String internalName(Element type) {
    return lowering.elements.getBinaryName((TypeElement) type).toString().replace('.', '/');
  }
}
