package dev.twofold.processor.internal.script.js;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hands out names that hide nothing: no reserved word, no global, no name of an outer scope. */
public final class Scope {
  private static final Pattern FOREIGN = Pattern.compile("[^A-Za-z0-9_]");
  private static final Set<String> RESERVED =
      Set.of(
          """
          arguments async await break case catch class const continue debugger default delete do \
          else enum eval export extends false finally for function if implements import in \
          instanceof interface let new null of package private protected public return static \
          super switch this throw true try typeof undefined var void while with yield \
          Array BigInt Boolean Date Error Infinity JSON Map Math NaN Number Object RegExp Set \
          String Symbol TypeError WeakMap DataView ArrayBuffer globalThis isNaN isFinite parseInt parseFloat \
          emit linkTo linkStreamTo copyTo log options fromAll fromCategory fromCategories \
          fromStream fromStreams on_event on_any\
          """
              .split(" ", -1));

  private final @Nullable Scope outer;
  private final Set<String> names = new HashSet<>();

  public Scope(@Nullable Scope outer) {
    this.outer = outer;
  }

  /** Takes a name as near to the wanted one as is free. Names with a dollar are the helpers'. */
  public String take(String wanted) {
    String base = FOREIGN.matcher(wanted).replaceAll("_");
    if (RESERVED.contains(base) || base.equals("__proto__")) {
      base += "_";
    }
    String name = base;
    for (int number = 2; isTaken(name); number++) {
      name = base + number;
    }
    names.add(name);
    return name;
  }

  public void release(String name) {
    names.remove(name);
  }

  private boolean isTaken(String name) {
    return names.contains(name) || (outer != null && outer.isTaken(name));
  }
}
