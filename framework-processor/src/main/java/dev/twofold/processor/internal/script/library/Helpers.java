package dev.twofold.processor.internal.script.library;

import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.script.js.Lines;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The JavaScript helpers, of which a script gets only those that it reaches by name. A line that
 * ends in {@code // when FEATURE} is kept only in scripts with that feature.
 */
public final class Helpers {
  private static final Pattern DECLARATION = Pattern.compile("(function|const|let) (\\$\\w+).*");
  private static final Pattern REFERENCE = Pattern.compile("(?<![\\w$.\\\\])\\$[A-Za-z]\\w*");
  private static final Pattern CONDITION = Pattern.compile(" // when (\\w+)$");
  private static final Pattern EXCEPTION =
      Pattern.compile("(?<=\")java\\.[\\w.]+(Exception|Error)(?=\")");
  private static final Helpers INSTANCE = new Helpers();

  private final Map<String, List<String>> linesByName = new LinkedHashMap<>();
  private final Set<String> exceptions = new TreeSet<>();

  /** Many scripts need the same helpers, and preparing one takes several searches. */
  private final Map<Variant, Helper> variants = new ConcurrentHashMap<>();

  private record Variant(String name, Set<String> features) {}

  private record Helper(String source, List<String> references) {}

  private Helpers() {
    Resources.linesOfEachFile("helpers").forEach(this::read);
    linesByName.values().forEach(lines -> lines.forEach(this::noteExceptions));
    Library.get().rows().forEach(row -> noteExceptions(row.template()));
  }

  public static Helpers get() {
    return INSTANCE;
  }

  /** Returns the class names of the exceptions that helpers and rows throw. */
  public Set<String> exceptions() {
    return exceptions;
  }

  /** Returns the names of the helpers that some code needs, each after those that it uses. */
  public Set<String> reachedBy(String code, Set<String> features) {
    Set<String> reached = new LinkedHashSet<>();
    reach(references(code), Set.copyOf(features), new ArrayDeque<>(), reached);
    return reached;
  }

  /** Returns the declarations that some code needs, in an order in which they load. */
  public String link(String code, Set<String> features) {
    return variables(code, features) + "\n" + functions(code, features) + "\n";
  }

  /** Returns the helpers that must be declared before the code. */
  public String variables(String code, Set<String> features) {
    // The engine finds a global var sooner than a let or a const.
    return sources(code, features)
        .filter(it -> !it.startsWith("function"))
        .map(it -> "var" + it.substring(it.indexOf(' ')))
        .collect(joining("\n"));
  }

  /** Returns the helpers that may be declared anywhere. */
  public String functions(String code, Set<String> features) {
    return sources(code, features).filter(it -> it.startsWith("function")).collect(joining("\n"));
  }

  private Stream<String> sources(String code, Set<String> features) {
    return reachedBy(code, features).stream().map(name -> helper(name, features).source());
  }

  private List<String> references(String code) {
    Set<String> names = new LinkedHashSet<>();
    Matcher reference = REFERENCE.matcher(code).useTransparentBounds(true);
    for (int at = code.indexOf('$'); at >= 0; at = code.indexOf('$', at + 1)) {
      if (reference.region(at, code.length()).lookingAt()) {
        names.add(reference.group());
      }
    }
    names.retainAll(linesByName.keySet());
    return List.copyOf(names);
  }

  private void reach(
      List<String> names, Set<String> features, Deque<String> open, Set<String> reached) {
    for (String name : names) {
      if (!reached.contains(name) && !open.contains(name)) {
        open.push(name);
        reach(helper(name, features).references(), features, open, reached);
        reached.add(open.pop());
      }
    }
  }

  private Helper helper(String name, Set<String> features) {
    return variants.computeIfAbsent(
        new Variant(name, Set.copyOf(features)),
        _ -> {
          String source = source(name, features);
          return new Helper(source, references(source));
        });
  }

  private String source(String name, Set<String> features) {
    List<String> kept = new ArrayList<>();
    for (String line : linesByName.getOrDefault(name, List.of())) {
      Matcher condition = CONDITION.matcher(line);
      if (!condition.find()) {
        kept.add(line);
      } else if (features.contains(condition.group(1))) {
        kept.add(line.substring(0, condition.start()));
      }
    }
    return Lines.withVars(String.join("\n", kept));
  }

  private void read(List<String> lines) {
    List<String> current = new ArrayList<>();
    for (String line : lines) {
      Matcher declaration = DECLARATION.matcher(line);
      if (declaration.matches()) {
        current = new ArrayList<>();
        if (linesByName.put(declaration.group(2), current) != null) {
          throw new IllegalStateException("Two helpers are named " + declaration.group(2));
        }
      }
      if (!line.isBlank() && !line.strip().startsWith("//")) {
        current.add(line);
      }
    }
  }

  private void noteExceptions(String code) {
    if (code.contains("\"java.")) {
      EXCEPTION.matcher(code).results().map(MatchResult::group).forEach(exceptions::add);
    }
  }
}
