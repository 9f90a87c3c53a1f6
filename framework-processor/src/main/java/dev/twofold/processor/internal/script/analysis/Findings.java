package dev.twofold.processor.internal.script.analysis;

import com.sun.source.util.TreePath;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Kind;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.StateFacts;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What analysis tells the backend and the JVM handler. */
public final class Findings {
  private final IdentityHashMap<Node, Set<Need>> needs = new IdentityHashMap<>();
  private final Set<String> used = new HashSet<>();
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final CodeIndex code;

  final Map<String, Kind> kinds = new TreeMap<>();
  final Map<String, Expr> comparators = new HashMap<>();
  final Set<String> exclusiveSlots = new TreeSet<>();

  Findings(CodeIndex code) {
    this.code = code;
  }

  public boolean holds(Node node, Need need) {
    return needs(node).contains(need);
  }

  Set<Need> needs(Node node) {
    return needs.getOrDefault(node, Set.of());
  }

  /** Returns whether any row that the program reaches has a flag. */
  public boolean uses(String flag) {
    return used.contains(flag);
  }

  public StateFacts stateFacts() {
    return new StateFacts(kinds, comparators, exclusiveSlots, uses("negativeScale"));
  }

  public List<Problem> problems() {
    return List.copyOf(problems);
  }

  /** Reports a problem at the first call that has a flag. */
  public void refuseUses(String flag, Message message, Object... arguments) {
    code.all(Expr.Call.class).stream()
        .filter(call -> call.row().has(flag))
        .forEach(call -> report(call, message, arguments));
  }

  void add(Node node, Need need) {
    needs.computeIfAbsent(node, _ -> EnumSet.noneOf(Need.class)).add(need);
  }

  void use(String flag) {
    used.add(flag);
  }

  void report(@Nullable Node node, Message message, Object... arguments) {
    TreePath path = code.position(node).path();
    problems.add(Problem.at(path.getLeaf(), path.getCompilationUnit(), message, arguments));
  }
}
