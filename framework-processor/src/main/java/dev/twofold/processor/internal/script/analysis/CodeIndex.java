package dev.twofold.processor.internal.script.analysis;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Position;
import dev.twofold.processor.internal.script.tree.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every node that a program reaches, with its parent and its place in the source. */
final class CodeIndex {
  private final Program program;
  private final Position fallback;
  private final List<Node> nodes = new ArrayList<>();
  private final IdentityHashMap<Node, Node> parents = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Position> positions = new IdentityHashMap<>();
  private final IdentityHashMap<Node, List<Node>> children = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Method> owners = new IdentityHashMap<>();
  private final Set<Method> methods = new LinkedHashSet<>();

  CodeIndex(Program program, List<? extends Node> roots, Position fallback) {
    this.program = program;
    this.fallback = fallback;
    roots.forEach(root -> index(root, null, fallback));
  }

  private void index(Node node, @Nullable Method owner, Position outer) {
    Position own = program.position(node);
    Position position = own == null ? outer : own;
    if (positions.putIfAbsent(node, position) != null) {
      return;
    }
    if (owner != null) {
      owners.put(node, owner);
    }
    for (Node child : children(node)) {
      parents.putIfAbsent(child, node);
      index(child, owner, position);
    }
    if (node instanceof Expr.Invoke invoke && methods.add(invoke.method())) {
      index(invoke.method().body(), invoke.method(), position);
    }
    nodes.add(node);
  }

  /** Returns the nodes, each after those below it. */
  List<Node> nodes() {
    return nodes;
  }

  <T> List<T> all(Class<T> kind) {
    return nodes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  List<Node> children(Node node) {
    return children.computeIfAbsent(node, Node::children);
  }

  @Nullable Node parent(Node node) {
    return parents.get(node);
  }

  /** Returns the nodes around one, innermost first, up to its method's body. */
  List<Node> ancestors(Node node) {
    List<Node> ancestors = new ArrayList<>();
    for (Node around = parent(node); around != null; around = parent(around)) {
      ancestors.add(around);
    }
    return ancestors;
  }

  @Nullable Method owner(Node node) {
    return owners.get(node);
  }

  Position position(@Nullable Node node) {
    return positions.getOrDefault(node, fallback);
  }

  /** Returns a node and all below it. */
  List<Node> inside(Node root) {
    return ImmutableList.copyOf(Traverser.forTree(this::children).depthFirstPreOrder(root));
  }

  /** Returns what runs as part of a node, in order, through the methods that it calls. */
  List<Node> reach(Node root) {
    List<Node> reached = new ArrayList<>();
    reach(root, new HashSet<>(), reached);
    return reached;
  }

  private void reach(Node node, Set<Method> entered, List<Node> reached) {
    children(node).forEach(child -> reach(child, entered, reached));
    if (node instanceof Expr.Invoke invoke && entered.add(invoke.method())) {
      reach(invoke.method().body(), entered, reached);
    }
    reached.add(node);
  }

  static Set<Node> identitySet(Collection<? extends Node> nodes) {
    Set<Node> set = Collections.newSetFromMap(new IdentityHashMap<>());
    set.addAll(nodes);
    return set;
  }
}
