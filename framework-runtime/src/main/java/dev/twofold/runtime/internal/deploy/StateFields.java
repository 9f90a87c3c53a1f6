package dev.twofold.runtime.internal.deploy;

import dev.twofold.runtime.deploy.ServerScript;
import java.util.List;
import java.util.Optional;

/** The fields of a script's state, each a path and a kind, as its second line lists them. */
record StateFields(List<String> entries) {
  private static final String START = "// State: ";

  /** Returns nothing for a script that Twofold did not generate. */
  static Optional<StateFields> of(ServerScript script) {
    return script
        .query()
        .lines()
        .filter(line -> line.startsWith(START))
        .findFirst()
        .map(line -> line.substring(START.length()))
        .map(list -> new StateFields(list.equals("none") ? List.of() : List.of(list.split(", "))));
  }

  /** Returns the fields that states written with the older ones do not hold. */
  List<String> missingFrom(StateFields older) {
    return entries.stream()
        .filter(entry -> !older.entries.contains(entry))
        .filter(entry -> !older.entries.contains(entry.replaceFirst(" long$", " int")))
        .toList();
  }
}
