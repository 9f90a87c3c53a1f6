package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.analysis.Findings;
import dev.twofold.processor.internal.script.js.Js;
import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.js.Scope;
import dev.twofold.processor.internal.script.library.Helpers;
import dev.twofold.processor.internal.script.tree.Constant;
import dev.twofold.processor.internal.script.tree.Method;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Position;
import dev.twofold.processor.internal.script.tree.Program;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What all the functions of one script share: names, tags, and what is still to be written. */
final class Script {
  private static final Map<String, Boolean> REACHES_LIMIT = new ConcurrentHashMap<>();

  final Program program;
  final Findings findings;
  final CallGraph calls;
  final Inliner inliner;
  final Scope globals = new Scope(null);
  final Set<String> features = new HashSet<>();

  private final Map<Object, String> names = new HashMap<>();
  private final Set<Method> called = new LinkedHashSet<>();
  private final Map<Type, String> tags = new HashMap<>();
  private final Set<Type> tagged = new HashSet<>();

  Script(Program program, Findings findings, CallGraph calls) {
    this.program = program;
    this.findings = findings;
    this.calls = calls;
    this.inliner = new Inliner(calls);
  }

  /** Returns whether some code may end in a fault that has to name its Java line. */
  static boolean reachesLimit(String template) {
    return REACHES_LIMIT.computeIfAbsent(
        template, code -> Helpers.get().reachedBy(code, Set.of("unsafeValues")).contains("$at"));
  }

  /** Returns the statement that says where a node is, if any fault could name it. */
  Lines locate(Node node) {
    Position position = program.position(node);
    return position != null && features.contains("limits")
        ? new Lines().add(moveTo(position).text() + ";")
        : new Lines();
  }

  static Js moveTo(Position position) {
    return Js.assignment(Js.variable("$at"), Js.string(position.place()));
  }

  String name(Method method) {
    called.add(method);
    return names.computeIfAbsent(method, _ -> global(method.name()));
  }

  String name(Constant constant) {
    return names.computeIfAbsent(constant, _ -> global(constant.name()));
  }

  private String global(String wanted) {
    return globals.take(CallbackWriter.OWN_NAMES.contains(wanted) ? wanted + "_" : wanted);
  }

  List<Method> calledMethods() {
    return List.copyOf(called);
  }

  /** Returns the text that tells a class from others, which its objects must then carry. */
  String requireTag(Type type) {
    if (type.isUser() && !type.isEnum()) {
      tagged.add(type);
    }
    return tag(type);
  }

  String tag(Type type) {
    String name = type.toString();
    return tags.computeIfAbsent(type, _ -> tags.containsValue(name) ? name + tags.size() : name);
  }

  boolean isTagged(Type type) {
    return tagged.contains(type);
  }

  boolean hasTags() {
    return !tagged.isEmpty();
  }

  /** Returns a number that grows when code that is already written may be out of date. */
  int progress() {
    return names.size() + tagged.size() + features.size();
  }
}
