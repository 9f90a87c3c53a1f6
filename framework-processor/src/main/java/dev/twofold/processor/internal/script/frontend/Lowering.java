package dev.twofold.processor.internal.script.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Position;
import dev.twofold.processor.internal.script.tree.Program;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Shapes;
import dev.twofold.processor.internal.shape.UnsupportedShape;
import dev.twofold.processor.internal.shape.Usage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** One attempt to lower a projection: javac's services, what has been found, and who does what. */
final class Lowering {
  final Trees trees;
  final Elements elements;
  final Types types;
  final ClassFiles classFiles;
  final Program program = new Program();
  final Conversions conversions = new Conversions(this);
  final Calls calls = new Calls(this);
  final LibraryCalls library = new LibraryCalls(this);
  final Instances instances = new Instances(this);
  final UserMethods methods = new UserMethods(this);
  final Constructors constructors = new Constructors(this);
  final Fields fields = new Fields(this);
  final Captures captures = new Captures(this);
  final Statics statics = new Statics(this);
  final Enums enums = new Enums(this);
  final Dispatch dispatch = new Dispatch(this);
  final ObjectMethods objects = new ObjectMethods(this);
  final Equality equality = new Equality(this);
  final Texts texts = new Texts(this);
  final Keys keys = new Keys(this);
  final EventReaders readers = new EventReaders(this);
  final Outputs outputs = new Outputs(this);

  private final Shapes shapes;
  private final Set<String> extendedClasses;
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final Set<List<Object>> refusedStarts = new HashSet<>();
  private final List<Runnable> openEnded = new ArrayList<>();
  private Position here;
  private @Nullable Body current;
  private boolean metUnresolved;

  /**
   * @param extendedClasses the classes that are known to have subclasses
   */
  Lowering(
      Trees trees,
      ProcessingEnvironment environment,
      Shapes shapes,
      TypeElement projection,
      Set<String> extendedClasses) {
    this.trees = trees;
    this.elements = environment.getElementUtils();
    this.types = environment.getTypeUtils();
    this.classFiles = new ClassFiles(this, environment);
    this.shapes = shapes;
    this.extendedClasses = extendedClasses;
    this.here = position(trees, trees.getPath(projection));
  }

  static Position position(Trees trees, TreePath path) {
    CompilationUnitTree unit = path.getCompilationUnit();
    long start = trees.getSourcePositions().getStartPosition(unit, path.getLeaf());
    String name = unit.getSourceFile().getName();
    String file = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
    return new Position(path, file + ":" + unit.getLineMap().getLineNumber(Math.max(start, 0)));
  }

  Position here() {
    return here;
  }

  /** Returns the body whose expression is being lowered, which has what a new object captures. */
  Body current() {
    if (current == null) {
      throw Refusal.syntax("making an inner class from JSON", "Make the class static.");
    }
    return current;
  }

  Expr within(Body body, Supplier<Expr> work) {
    Body outer = current;
    current = body;
    try {
      return work.get();
    } finally {
      current = outer;
    }
  }

  List<Problem> problems() {
    return List.copyOf(problems);
  }

  /** Returns whether the program is whole: javac has its own errors to report if not. */
  boolean isClean() {
    return problems.isEmpty() && !metUnresolved;
  }

  /** Lowers something at a place. If that is refused, it is reported there and stood in for. */
  <T extends Node> T at(Position position, Supplier<T> work, Supplier<T> standIn) {
    Position outer = here;
    here = position;
    try {
      return program.locate(work.get(), position);
    } catch (Refusal refusal) {
      report(refusal.at(position), position);
      return standIn.get();
    } catch (Type.Unresolved e) {
      metUnresolved = true;
      return standIn.get();
    } finally {
      here = outer;
    }
  }

  /** A call on what was refused, as in {@code System.out.println}, is not a second problem. */
  private void report(List<Problem> found, Position position) {
    TreePath path = position.path();
    long start =
        trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), path.getLeaf());
    if (refusedStarts.add(List.of(path.getCompilationUnit(), start, found.get(0).message()))) {
      problems.addAll(found);
    }
  }

  /** Lowers something at an element's declaration, if it has source. */
  Expr at(Element element, Supplier<Expr> work) {
    TreePath path = trees.getPath(element);
    return at(path == null ? here : position(trees, path), work, () -> Expr.Literal.NULL);
  }

  /** Returns an element's source with its expressions typed, or null for a class file's. */
  @Nullable TreePath source(Element element) {
    TreePath path = trees.getPath(element);
    TreePath outermost = path;
    while (outermost != null && outermost.getParentPath().getParentPath() != null) {
      outermost = outermost.getParentPath();
    }
    if (outermost != null && outermost.getLeaf() instanceof ClassTree type) {
      // Asking about a tree that has no symbol is what makes javac type the class.
      trees.getElement(new TreePath(outermost, type.getModifiers()));
    }
    return path;
  }

  /** Defines a method whose body depends on the whole program; it is redone as that grows. */
  void defineLast(Method method, Supplier<Stmt> body) {
    Position position = here;
    openEnded.add(() -> method.define(at(position, body, Stmt.Block::of)));
  }

  /** Defines the methods of {@link #defineLast}, until that finds nothing new. */
  void finish() {
    for (int before = -1; before != size(); ) {
      before = size();
      List.copyOf(openEnded).forEach(Runnable::run);
    }
    // Analysis knows these bodies by identity, so they must not be made again.
    openEnded.clear();
  }

  private int size() {
    return openEnded.size()
        + program.classes().size()
        + program.wrapped().size()
        + program.opened().size()
        + program.readFields().size();
  }

  /** Returns whether a value of a type may be of more than one class. */
  boolean isPolymorphic(Type type) {
    return type.isOpen()
        || (type.isUser()
            && !type.isEnum()
            && (type.declaration().getKind().isInterface()
                || type.declaration().getModifiers().contains(Modifier.ABSTRACT)
                || extendedClasses.contains(type.name())));
  }

  Type type(String canonicalName) {
    return Type.of(types.erasure(elements.getTypeElement(canonicalName).asType()));
  }

  /** Gives a type its declaration, which constants such as {@link Type#STRING} lack. */
  Type declared(Type type) {
    boolean lacks = type.element() == null && type.boxName().contains(".");
    return lacks ? type(type.boxName()) : type;
  }

  Shape shape(Type type, Usage usage) {
    try {
      return shapes.of(mirror(type), usage);
    } catch (UnsupportedShape e) {
      throw new Refusal(e::problems);
    }
  }

  ObjectShape exactShape(Type type, Usage usage) {
    try {
      return shapes.exactly((DeclaredType) mirror(type), usage);
    } catch (UnsupportedShape e) {
      throw new Refusal(e::problems);
    }
  }

  private TypeMirror mirror(Type type) {
    if (type.isPrimitive()) {
      return types.getPrimitiveType(TypeKind.valueOf(type.name().toUpperCase(Locale.ROOT)));
    } else if (type.isArray()) {
      return types.getArrayType(mirror(type.argument(0)));
    }
    return types.getDeclaredType(
        declared(type).declaration(),
        type.arguments().stream().map(this::mirror).toArray(TypeMirror[]::new));
  }
}
