package dev.twofold.processor.internal.shape;

import dev.twofold.annotations.Json;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.shape.UnsupportedShape.Fault;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Gives the JSON shape of a type. An instance serves one round, as its elements do. */
public final class Shapes {
  /** Stops a generic type that nests ever deeper in itself. */
  private static final int MAX_TYPE_TEXT = 2000;

  private final Types types;
  private final Elements elements;
  private final Set<TypeElement> sourceTypes;
  private final Subtypes subtypes;
  private final Map<String, ObjectShape> objects = new HashMap<>();
  private final Set<TypeElement> visited = new LinkedHashSet<>();
  private final List<Fault> faults = new ArrayList<>();
  private boolean metUnresolvedType;

  /** Creates the shapes of a compilation, given all its types, nested ones included. */
  public Shapes(ProcessingEnvironment environment, Set<TypeElement> sourceTypes) {
    this.types = environment.getTypeUtils();
    this.elements = environment.getElementUtils();
    this.sourceTypes = sourceTypes;
    this.subtypes = new Subtypes(types, sourceTypes);
  }

  /** Returns a type's shape. */
  public Shape of(TypeMirror type, Usage usage) throws UnsupportedShape {
    return checked(() -> shape(type, new Site(usage, null, "The value", false)));
  }

  /** Returns the shape of exactly this record or class, whatever subclasses it has. */
  public ObjectShape exactly(DeclaredType type, Usage usage) throws UnsupportedShape {
    return checked(() -> object(type, usage));
  }

  /** Returns the concrete classes of a sealed type. */
  public List<DeclaredType> permittedClasses(DeclaredType type) {
    return subtypes.of(type, false);
  }

  /** Returns whether a type has {@code JsonTypeInfo}, so that a value's JSON tells its class. */
  public boolean isTagged(TypeElement type) {
    return subtypes.tagProperty(type).isPresent();
  }

  /** Returns whether an element is declared in a source file of this compilation. */
  public boolean isInSource(Element element) {
    return sourceTypes.contains(Members.enclosingType(element));
  }

  /** Returns the records, classes and enums that shapes have been given for. */
  public Set<TypeElement> visitedTypes() {
    return Collections.unmodifiableSet(visited);
  }

  /** Returns whether a shape met a type that does not exist, or not yet. */
  public boolean metUnresolvedType() {
    return metUnresolvedType;
  }

  /** Returns whether a shape can be a map's key or a partition's. */
  public static boolean isKey(Shape shape) {
    return isKey(shape, new HashSet<>());
  }

  private static boolean isKey(Shape shape, Set<Shape> enclosing) {
    if (shape instanceof ObjectShape object) {
      boolean isKey =
          object.isRecord()
              && object.properties().size() == object.element().getRecordComponents().size()
              && enclosing.add(object)
              && object.properties().stream().allMatch(part -> isKey(part.shape(), enclosing));
      enclosing.remove(object);
      return isKey;
    }
    return shape instanceof Shape.Scalar || shape instanceof Shape.EnumShape;
  }

  /** Where a type is written, for messages, and whether {@code JsonFormat} asks for strings. */
  record Site(Usage usage, @Nullable Element element, String owner, boolean asString) {}

  private <T> T checked(Supplier<T> work) throws UnsupportedShape {
    Set<String> known = Set.copyOf(objects.keySet());
    faults.clear();
    T result = work.get();
    if (!faults.isEmpty()) {
      objects.keySet().retainAll(known);
      throw new UnsupportedShape(faults);
    }
    return result;
  }

  Shape shape(TypeMirror type, Site site) {
    if (type.getKind().isPrimitive()) {
      String box = types.boxedClass((PrimitiveType) type).getQualifiedName().toString();
      return scalar(type, ScalarKind.of(box).orElseThrow(), site);
    }
    return switch (type.getKind()) {
      case DECLARED -> declared((DeclaredType) type, site);
      case ARRAY ->
          new Shape.Sequence(
              type, Container.ARRAY, shape(((ArrayType) type).getComponentType(), site));
      case WILDCARD -> {
        TypeMirror bound = ((WildcardType) type).getExtendsBound();
        yield bound == null ? untyped(type, site) : shape(bound, site);
      }
      case TYPEVAR -> shape(types.erasure(type), site);
      case ERROR -> {
        metUnresolvedType = true;
        yield new Shape.Dynamic(type);
      }
      default -> untyped(type, site);
    };
  }

  private Shape declared(DeclaredType type, Site site) {
    TypeElement element = (TypeElement) type.asElement();
    String name = element.getQualifiedName().toString();
    Optional<ScalarKind> scalar = ScalarKind.of(name);
    if (scalar.isPresent()) {
      return scalar(type, scalar.get(), site);
    }
    if (name.equals(Json.class.getName())) {
      return new Shape.JsonShape(type);
    }
    if (element.getKind() == ElementKind.ENUM) {
      return enumeration(type, site.usage());
    }
    if (name.equals("java.lang.Object")) {
      return untyped(type, site);
    }
    if (type.getTypeArguments().size() != element.getTypeParameters().size()) {
      return refuse(type, site, "Give it its type arguments.");
    }
    if (name.equals("java.util.Optional")) {
      Shape value = shape(type.getTypeArguments().getFirst(), site);
      return value instanceof Shape.OptionalShape
          ? refuse(type, site, "Use a single Optional.")
          : new Shape.OptionalShape(type, value);
    }
    Optional<Container> container = Container.of(name);
    if (container.isPresent()) {
      return collection(type, container.get(), site);
    }
    return userType(type, site);
  }

  private Shape userType(DeclaredType type, Site site) {
    TypeElement element = (TypeElement) type.asElement();
    if (Members.isPlatform(element) || Members.extendsPlatformClass(element)) {
      return site.usage() == Usage.OUTPUT && Members.isAbstract(element)
          ? new Shape.Dynamic(type)
          : refuse(
              type, site, "Use a record, a List, Set, Deque or Map, a java.time type or Json.");
    }
    if (element.getNestingKind() == NestingKind.MEMBER
        && !element.getModifiers().contains(Modifier.STATIC)
        && site.usage() != Usage.OUTPUT) {
      return refuse(type, site, "Make the class static.");
    }
    if (type.toString().length() > MAX_TYPE_TEXT) {
      return refuse(types.erasure(type), site, "Do not nest a generic type ever deeper in itself.");
    }
    Optional<String> tag = subtypes.tagProperty(element);
    List<DeclaredType> classes = subtypes.of(type, tag.isPresent() || site.usage() != Usage.EVENT);
    boolean isAbstract = Members.isAbstract(element);
    // An event that is named after its class needs no tag, so only a choice of classes reads one.
    boolean needsTag = tag.isPresent() && site.usage() == Usage.OUTPUT;
    if (!isAbstract
        && !needsTag
        && (classes.size() == 1 || (tag.isEmpty() && site.usage() == Usage.EVENT))) {
      return object(type, site.usage());
    }
    if (classes.isEmpty() && site.usage() == Usage.OUTPUT) {
      return new Shape.Dynamic(type);
    }
    if (classes.isEmpty() || (tag.isEmpty() && site.usage() == Usage.EVENT)) {
      fault(site.element(), Message.UNKNOWN_SUBTYPES, element.getSimpleName());
      return new Shape.Dynamic(type);
    }
    return polymorphic(type, tag.orElse(Shape.Polymorphic.OWN_TAG), classes, site);
  }

  private Shape polymorphic(DeclaredType type, String tag, List<DeclaredType> classes, Site site) {
    visited.add((TypeElement) type.asElement());
    checkAnnotations(type.asElement(), site.usage());
    List<Shape.Subtype> choices = new ArrayList<>();
    Map<String, Element> owners = new HashMap<>();
    for (DeclaredType subtype : classes) {
      TypeElement element = (TypeElement) subtype.asElement();
      if (element.getKind() == ElementKind.ENUM) {
        return refuse(type, site, "Make " + element.getSimpleName() + " a record, not an enum.");
      }
      List<String> tags = subtypes.tags(element);
      for (String name : tags) {
        Element other = owners.put(name, element);
        if (other != null) {
          fault(element, Message.DUPLICATE_JSON_NAME, other, element, name);
        }
      }
      choices.add(new Shape.Subtype(tags, object(subtype, site.usage())));
    }
    return new Shape.Polymorphic(type, tag, choices);
  }

  private Shape scalar(TypeMirror type, ScalarKind kind, Site site) {
    boolean isLong = kind == ScalarKind.LONG;
    boolean isBare = kind.compareTo(ScalarKind.CHAR) < 0;
    if (site.asString() && isBare && !isLong && site.usage() != Usage.EVENT) {
      fault(site.element(), Message.UNSUPPORTED_JACKSON, "@JsonFormat", site.owner());
    }
    return new Shape.Scalar(type, kind, site.asString() && isLong);
  }

  private Shape enumeration(DeclaredType type, Usage usage) {
    TypeElement element = (TypeElement) type.asElement();
    visited.add(element);
    checkAnnotations(element, usage);
    List<Shape.Constant> constants = new ArrayList<>();
    Map<String, Element> owners = new HashMap<>();
    for (Element member : element.getEnclosedElements()) {
      checkAnnotations(member, usage);
      if (member.getKind() == ElementKind.ENUM_CONSTANT) {
        String name = member.getSimpleName().toString();
        String jsonName = Jackson.name(List.of(member)).orElse(name);
        Element other = owners.put(jsonName, member);
        if (other != null) {
          fault(member, Message.DUPLICATE_JSON_NAME, describe(other), describe(member), jsonName);
        }
        constants.add(new Shape.Constant(name, jsonName, Jackson.aliases(List.of(member))));
      }
    }
    return new Shape.EnumShape(type, constants);
  }

  private Shape collection(DeclaredType type, Container container, Site site) {
    Shape first = shape(type.getTypeArguments().getFirst(), site);
    if (!container.isMap()) {
      return new Shape.Sequence(type, container, first);
    }
    if (!isKey(first) && !(first instanceof Shape.Dynamic)) {
      fault(site.element(), Message.BAD_MAP_KEY, site.owner(), first.type());
    }
    return new Shape.MapShape(type, container, first, shape(type.getTypeArguments().get(1), site));
  }

  private ObjectShape object(DeclaredType type, Usage usage) {
    // A local class prints as its simple name, which need not be unique.
    String key = usage + " " + elements.getBinaryName((TypeElement) type.asElement()) + " " + type;
    ObjectShape shape = objects.get(key);
    if (shape == null) {
      shape = new ObjectShape(type, usage);
      objects.put(key, shape);
      List<TypeElement> classes = Members.classes(shape.element());
      visited.addAll(classes);
      metUnresolvedType |= classes.getFirst().getSuperclass().getKind() == TypeKind.ERROR;
      new ObjectAnalysis(this, types, elements, shape).run();
    }
    return shape;
  }

  private Shape untyped(TypeMirror type, Site site) {
    return site.usage() == Usage.OUTPUT
        ? new Shape.Dynamic(type)
        : refuse(type, site, "Use a more exact type, or Json for a value of any shape.");
  }

  private Shape refuse(TypeMirror type, Site site, String advice) {
    fault(site.element(), Message.UNSUPPORTED_TYPE, site.owner(), type, advice);
    return new Shape.Dynamic(type);
  }

  void checkAnnotations(Element element, Usage usage) {
    for (AnnotationMirror annotation : Jackson.unsupported(element, usage)) {
      String name = "@" + annotation.getAnnotationType().asElement().getSimpleName();
      fault(element, Message.UNSUPPORTED_JACKSON, name, describe(element));
    }
  }

  void fault(@Nullable Element element, Message message, Object... arguments) {
    String text = message.format(arguments);
    // A record's component hands its annotations to a field, an accessor and a parameter.
    if (faults.stream().noneMatch(fault -> fault.text().equals(text))) {
      faults.add(new Fault(element != null && isInSource(element) ? element : null, message, text));
    }
  }

  static String describe(Element element) {
    String type = Members.enclosingType(element).getSimpleName().toString();
    return element instanceof TypeElement || element.getKind() == ElementKind.CONSTRUCTOR
        ? type
        : type + "." + element.getSimpleName();
  }
}
