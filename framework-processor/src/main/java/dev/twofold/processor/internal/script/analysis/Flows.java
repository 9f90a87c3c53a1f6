package dev.twofold.processor.internal.script.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.twofold.processor.internal.script.tree.Constant;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Operator;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.script.tree.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out which objects each expression may give. It ignores the order of statements and who
 * called a method, so it may say too much but never too little.
 */
final class Flows {
  /**
   * Objects being put into others.
   *
   * @param value what gives them; null where a whole collection is copied
   */
  record Store(Node node, @Nullable Expr value, Set<Site> values, Set<Site> holders) {}

  /** A change of a field, an array or a collection. */
  record Mutation(Node node, Set<Site> targets) {}

  /** The order of one collection's elements follows from that of another's. */
  record OrderEdge(Site target, Site source, Node node) {}

  final List<Store> stores = new ArrayList<>();
  final List<Mutation> mutations = new ArrayList<>();
  final List<OrderEdge> orderEdges = new ArrayList<>();
  final Set<Site> comparedByIdentity = new HashSet<>();

  private final CodeIndex code;
  private final IdentityHashMap<Object, Set<Site>> cells = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Map<String, Site>> sites = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Map<String, Set<Site>>> channels = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Set<Site>> results = new IdentityHashMap<>();
  private boolean hasGrown;

  Flows(CodeIndex code) {
    this.code = code;
  }

  void solve(List<Constant> constants) {
    do {
      hasGrown = false;
      stores.clear();
      mutations.clear();
      orderEdges.clear();
      constants.forEach(constant -> add(cell(constant), of(constant.value())));
      code.nodes().forEach(this::visit);
    } while (hasGrown);
  }

  Set<Site> of(Expr expr) {
    return cells.getOrDefault(expr, Set.of());
  }

  /** Returns what a variable, a constant or a method's result may be. */
  Set<Site> cell(Object owner) {
    return cells.computeIfAbsent(owner, _ -> new LinkedHashSet<>());
  }

  void add(Set<Site> cell, Collection<Site> values) {
    hasGrown |= cell.addAll(values);
  }

  /** Returns the site of what a node makes; a node may make several things. */
  Site site(Node origin, String part, Type type) {
    return sites
        .computeIfAbsent(origin, _ -> new HashMap<>())
        .computeIfAbsent(part, _ -> new Site(type, origin));
  }

  /** Returns the values of a type variable in one call. */
  Set<Site> channel(Node call, String name) {
    return channels
        .computeIfAbsent(call, _ -> new HashMap<>())
        .computeIfAbsent(name, _ -> new LinkedHashSet<>());
  }

  void store(Node node, @Nullable Expr value, Set<Site> values, Set<Site> holders, Object key) {
    List.copyOf(holders).forEach(holder -> add(holder.slot(key), values));
    if (!values.isEmpty()) {
      stores.add(new Store(node, value, Set.copyOf(values), Set.copyOf(holders)));
    }
  }

  Set<Site> invoke(Set<Site> functions, List<Set<Site>> arguments) {
    Set<Site> returned = new LinkedHashSet<>();
    for (Site function : List.copyOf(functions)) {
      if (function.origin instanceof Expr.Lambda lambda) {
        pass(lambda.parameters(), arguments);
        returned.addAll(results.getOrDefault(lambda, Set.of()));
      } else if (function.flags.add("running")) {
        // A comparator or a composition hands its arguments, and each part's result, to its parts.
        Set<Site> seen = function.slot("seen");
        arguments.forEach(argument -> add(seen, Site.withContents(argument)));
        add(seen, invoke(function.parts, List.of(Set.copyOf(seen), Set.copyOf(seen))));
        returned.addAll(seen);
        function.flags.remove("running");
      }
    }
    return returned;
  }

  private void pass(List<Variable> parameters, List<Set<Site>> arguments) {
    for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
      Variable parameter = parameters.get(i);
      add(
          cell(parameter),
          arguments.get(i).stream().filter(site -> fits(site, parameter.type())).toList());
    }
  }

  private static boolean fits(Site site, Type type) {
    if (type.isOpen() || type.equals(Type.OPAQUE) || site.origin instanceof Expr.Lambda) {
      return true;
    }
    return site.type.is(type.name())
        || type.is(site.type.name())
        || (type.isContainer() && site.has("readOnly"));
  }

  private void visit(Node node) {
    if (node instanceof Expr expr) {
      Set<Site> values = evaluate(expr);
      if (!values.isEmpty() && !expr.type().unboxed().isPrimitive()) {
        add(cell(expr), values);
      }
    } else if (node instanceof Stmt.Declare declare && declare.value() != null) {
      add(cell(declare.variable()), of(declare.value()));
    } else if (node instanceof Stmt.ForEach loop) {
      add(cell(loop.variable()), Site.load(of(loop.source()), 0));
    } else if (node instanceof Stmt.Return result && result.value() != null) {
      add(resultOf(result), of(result.value()));
    }
  }

  private Set<Site> resultOf(Stmt.Return statement) {
    for (Node around : code.ancestors(statement)) {
      if (around instanceof Expr.Lambda) {
        return results.computeIfAbsent(around, _ -> new LinkedHashSet<>());
      }
    }
    return cell(requireNonNull(code.owner(statement)));
  }

  private Set<Site> evaluate(Expr expr) {
    if (expr instanceof Expr.Local it) {
      return cell(it.variable());
    } else if (expr instanceof Expr.Global it) {
      return cell(it.constant());
    } else if (expr instanceof Expr.FieldRead it) {
      return Site.load(of(it.target()), it.field());
    } else if (expr instanceof Expr.ArrayRead it) {
      return Site.load(of(it.array()), 0);
    } else if (expr instanceof Expr.Assign it) {
      return assign(it);
    } else if (expr instanceof Expr.Let it) {
      add(cell(it.variable()), of(it.value()));
      return of(it.body());
    } else if (expr instanceof Expr.Sequence it) {
      return of(it.second());
    } else if (expr instanceof Expr.Conditional it) {
      return Sets.union(of(it.then()), of(it.otherwise()));
    } else if (expr instanceof Expr.Binary it) {
      noteIdentity(it);
    } else if (expr instanceof Expr.Invoke it) {
      pass(it.method().parameters(), it.arguments().stream().map(this::of).toList());
      return cell(it.method());
    } else if (expr instanceof Expr.Apply it) {
      return invoke(of(it.function()), it.arguments().stream().map(this::of).toList());
    } else if (expr instanceof Expr.Call it) {
      return new LibraryFlows(this, it).evaluate();
    } else if (expr instanceof Expr.Retype
        || expr instanceof Expr.NonNull
        || expr instanceof Expr.Wrap
        || expr instanceof Expr.Unwrap
        || expr instanceof Expr.Published) {
      return of((Expr) code.children(expr).get(0));
    }
    return create(expr);
  }

  private Set<Site> create(Expr expr) {
    return switch (expr) {
      case Expr.Lambda _ -> Set.of(site(expr, "", expr.type()));
      case Expr.NewObject object -> {
        Set<Site> created = Set.of(site(expr, "", expr.type()));
        object.fields().forEach(it -> store(it, it.value(), of(it.value()), created, it.field()));
        yield created;
      }
      case Expr.NewArray array -> {
        Set<Site> created = Set.of(site(expr, "", expr.type()));
        array.elements().forEach(it -> store(it, it, of(it), created, 0));
        yield created;
      }
      case Expr.Fill fill -> {
        Site site = site(expr, "", expr.type());
        site.kind = fill.kind();
        Expr element = fill.operands().get(fill.operands().size() - 1);
        store(expr, element, invoke(of(element), List.of()), Set.of(site), site.isMap() ? 1 : 0);
        yield Set.of(site);
      }
      default -> Set.of();
    };
  }

  private Set<Site> assign(Expr.Assign assign) {
    Set<Site> values = of(assign.value());
    Expr target = assign.target();
    if (target instanceof Expr.Local local) {
      add(cell(local.variable()), values);
    } else if (target instanceof Expr.Global global) {
      add(cell(global.constant()), values);
    } else {
      Expr holder = (Expr) code.children(target).get(0);
      store(
          assign,
          assign.value(),
          values,
          of(holder),
          target instanceof Expr.FieldRead read ? read.field() : 0);
      Method owner = code.owner(assign);
      boolean initialises =
          owner != null
              && owner.isConstructor()
              && holder instanceof Expr.Local local
              && local.variable().name().equals("self");
      if (!initialises) {
        mutations.add(new Mutation(assign, of(holder)));
      }
    }
    return values;
  }

  /** Only two objects that were both stored, or constant, can be told apart by a reload. */
  private void noteIdentity(Expr.Binary test) {
    boolean isTest = test.operator() == Operator.SAME || test.operator() == Operator.NOT_SAME;
    boolean isShortcut = test.left().type().isOpen() || test.right().type().isOpen();
    if (isTest && !isShortcut && !of(test.left()).isEmpty() && !of(test.right()).isEmpty()) {
      comparedByIdentity.addAll(Sets.union(of(test.left()), of(test.right())));
    }
  }
}
