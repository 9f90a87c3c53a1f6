package dev.twofold.processor.internal.script.tree;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What lowering has found that a projection's entry points reach. */
public final class Program {
  private final List<Constant> constants = new ArrayList<>();
  private final Set<Type> classes = new LinkedHashSet<>();
  private final Set<Type> wrapped = new LinkedHashSet<>();
  private final Set<Type> opened = new LinkedHashSet<>();
  private final SetMultimap<Object, Method> copies = LinkedHashMultimap.create();
  private final Set<String> readFields = new TreeSet<>();
  private final IdentityHashMap<Node, Position> positions = new IdentityHashMap<>();

  /** Returns the constants, each after those that it needs. */
  public List<Constant> constants() {
    return constants;
  }

  /** Returns the user's classes, and the exceptions, of which objects are made. */
  public Set<Type> classes() {
    return classes;
  }

  /** Returns the types of the values that are wrapped. */
  public Set<Type> wrapped() {
    return wrapped;
  }

  /** Returns the user's types whose objects are seen as an open type, such as {@code Object}. */
  public Set<Type> opened() {
    return opened;
  }

  /** Returns the methods in groups, within which they differ only in who calls them. */
  public SetMultimap<Object, Method> copies() {
    return copies;
  }

  /** Returns the id of each field that anything reads. */
  public Set<String> readFields() {
    return readFields;
  }

  /** Returns the classes that a value of a type may have, each before its superclasses. */
  public List<Type> classesOf(Type type) {
    List<Type> found = new ArrayList<>();
    for (Type candidate : classes) {
      boolean reaches = !type.isOpen() || opened.stream().anyMatch(it -> candidate.is(it.name()));
      if (reaches && fits(candidate, type)) {
        found.add(candidate);
      }
    }
    found.sort((a, b) -> b.withSupertypes().size() - a.withSupertypes().size());
    wrapped.stream().filter(candidate -> candidate.is(type.name())).forEach(found::add);
    return found;
  }

  private static boolean fits(Type candidate, Type type) {
    Type seen = candidate.as(type.name());
    if (seen == null || type.isOpen()) {
      return candidate.is(type.name());
    }
    for (int i = 0; i < type.arguments().size(); i++) {
      if (!seen.argument(i).is(type.argument(i).name())) {
        return false;
      }
    }
    return true;
  }

  /** Notes where a node came from, unless a smaller piece of source has claimed it. */
  public <T extends Node> T locate(T node, Position position) {
    positions.putIfAbsent(node, position);
    return node;
  }

  public @Nullable Position position(Node node) {
    return positions.get(node);
  }
}
