package dev.twofold.processor.internal.script.tree;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A part of the tree. Nodes are records, so they compare by structure. */
public interface Node {
  /** The components of each kind of node; reading them here saves a visitor for each walk. */
  ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> kind) {
          return kind.getRecordComponents();
        }
      };

  /** Returns the nodes directly below this one, in source order. */
  default List<Node> children() {
    List<Node> children = new ArrayList<>();
    for (RecordComponent component : COMPONENTS.get(getClass())) {
      try {
        collect(component.getAccessor().invoke(this), children);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("A node is not a public record", e);
      }
    }
    return children;
  }

  /** Returns whether this node or any below it passes a test. */
  default boolean contains(Predicate<Node> test) {
    if (test.test(this)) {
      return true;
    }
    for (Node child : children()) {
      if (child.contains(test)) {
        return true;
      }
    }
    return false;
  }

  private static void collect(@Nullable Object value, List<Node> nodes) {
    if (value instanceof Node node) {
      nodes.add(node);
    } else if (value instanceof List<?> list) {
      list.forEach(each -> collect(each, nodes));
    }
  }
}
