package dev.twofold.runtime.internal.deploy;

import dev.twofold.annotations.Engine;
import dev.twofold.runtime.deploy.OnChange;
import dev.twofold.runtime.deploy.Plan;
import dev.twofold.runtime.deploy.ServerScript;
import dev.twofold.runtime.deploy.Version;
import dev.twofold.runtime.internal.kurrent.ScriptNames;
import dev.twofold.runtime.internal.kurrent.ScriptService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out what it takes to get a script onto a server, and changes nothing. */
public final class Planning {
  /** A comment, or the note of a Java line by which a script reports its faults. */
  private static final Pattern NO_LOGIC = Pattern.compile("|//.*|\\$at = \"[^\"]*\";");

  /** Such a note may also stand inside an expression. */
  private static final Pattern JAVA_LINE = Pattern.compile("(?<=\\.java:)\\d+(?=\")");

  private static final Pattern READS_CATEGORY =
      Pattern.compile("^fromCategor|^fromStream.*\"\\$ce-", Pattern.MULTILINE);
  private static final Pattern READS_TYPE =
      Pattern.compile("^fromStream.*\"\\$et-", Pattern.MULTILINE);

  private final ScriptService server;
  private final String projection;
  private final History history;
  private final ServerScript wanted;
  private final OnChange choice;

  public Planning(
      ScriptService server,
      String projection,
      History history,
      ServerScript wanted,
      OnChange choice) {
    this.server = server;
    this.projection = projection;
    this.history = history;
    this.wanted = wanted;
    this.choice = choice;
  }

  public Plan plan() {
    Optional<Version> deployed = history.current();
    boolean changesLogic = deployed.filter(old -> !hasSameLogic(old.script())).isPresent();
    Plan.Action action =
        deployed.map(old -> change(old.script(), changesLogic)).orElse(Plan.Action.CREATE);
    boolean isNew = action == Plan.Action.CREATE || action == Plan.Action.RECREATE;
    return new Plan(
        projection,
        action,
        isNew ? history.nameForNew(wanted.engine()) : deployed.orElseThrow().serverName(),
        deployed,
        wanted,
        changesLogic,
        history.hasDrifted(),
        warnings(action, changesLogic),
        Optional.ofNullable(obstacle(action, changesLogic, isNew)));
  }

  private Plan.Action change(ServerScript old, boolean changesLogic) {
    if (old.engine() != wanted.engine()) {
      return Plan.Action.RECREATE;
    }
    if (history.isResetPending() || (changesLogic && resets())) {
      // Engine V2 answers a reset, and then carries on from its old state.
      return wanted.engine() == Engine.V2 ? Plan.Action.RECREATE : Plan.Action.RESET;
    }
    return old.hasSameContent(wanted) ? Plan.Action.UNCHANGED : Plan.Action.UPDATE;
  }

  private boolean resets() {
    return choice == OnChange.RESET || choice == OnChange.RESET_AND_EMIT_AGAIN;
  }

  private boolean hasSameLogic(ServerScript old) {
    return (old.fingerprint() != null && old.fingerprint().equals(wanted.fingerprint()))
        || logic(old).equals(logic(wanted));
  }

  private static List<String> logic(ServerScript script) {
    return script
        .query()
        .lines()
        .map(String::strip)
        .filter(NO_LOGIC.asMatchPredicate().negate())
        .map(line -> JAVA_LINE.matcher(line).replaceAll(""))
        .toList();
  }

  private @Nullable String obstacle(Plan.Action action, boolean changesLogic, boolean isNew) {
    if (!ScriptNames.projectionOf(projection).equals(projection)) {
      return "A name that ends in -- and a number is kept for fresh starts. Rename it.";
    }
    if (action != Plan.Action.UNCHANGED
        && (wanted.emits() || wanted.query().contains(".outputState()"))
        && server.jvmEmits(projection)) {
      return "A JVM appends its events (--emit), and the script would write the same streams again. To hand over, stop the JVM, run `twofold delete "
          + projection
          + "`, and emit to other streams.";
    }
    if (action == Plan.Action.RECREATE && !resets()) {
      return "The engine has changed, and state cannot move between engines. Choose --reset.";
    }
    if (action == Plan.Action.UPDATE && changesLogic && choice == OnChange.REFUSE) {
      return "The logic has changed. Choose --reset to replay every event with it, or --keep-state to carry on from the old state.";
    }
    List<String> missing = action == Plan.Action.UPDATE ? missingFields() : List.of();
    if (!missing.isEmpty()) {
      return "The kept states would lack "
          + String.join(", ", missing)
          + ", so the script would miscalculate. Choose --reset.";
    }
    if (isNew
        && wanted.emits()
        && history.needsNewName(wanted.engine())
        && history.versions().stream().anyMatch(version -> version.script().emits())
        && choice != OnChange.RESET_AND_EMIT_AGAIN) {
      return "A fresh start emits every event again, and the server does not take back what the earlier script emitted. Delete those streams or emit to others, then choose --reset --emit-again.";
    }
    return null;
  }

  private Optional<StateFields> deployedFields() {
    return history.current().map(Version::script).flatMap(StateFields::of);
  }

  private List<String> missingFields() {
    return deployedFields()
        .flatMap(older -> StateFields.of(wanted).map(newer -> newer.missingFrom(older)))
        .orElse(List.of());
  }

  private List<String> warnings(Plan.Action action, boolean changesLogic) {
    List<String> warnings = new ArrayList<>();
    if (history.hasDrifted()) {
      warnings.add("The deployed script was written outside Twofold.");
    }
    if (action == Plan.Action.UPDATE
        && changesLogic
        && choice == OnChange.KEEP_STATE
        && (deployedFields().isEmpty() || StateFields.of(wanted).isEmpty())) {
      warnings.add("Kept states are not converted. If the state's fields changed, choose --reset.");
    }
    if (action == Plan.Action.RESET && wanted.emits()) {
      warnings.add(
          "A reset truncates and rewrites the emitted streams. Readers of $all see both the old and the new events.");
    }
    if (history.current().isPresent()
        && !history.isEnabled()
        && (action == Plan.Action.UNCHANGED || action == Plan.Action.UPDATE)) {
      warnings.add("It is disabled, and stays so until `twofold enable " + projection + "`.");
    }
    // Engine V2 finds a category's events in $all.
    if (READS_CATEGORY.matcher(wanted.query()).find()
        && (wanted.engine() == Engine.V1 || wanted.query().contains("\"$ce-"))) {
      warnIfOff("$by_category", warnings);
    }
    if (READS_TYPE.matcher(wanted.query()).find()) {
      warnIfOff("$by_event_type", warnings);
    }
    return List.copyOf(warnings);
  }

  private void warnIfOff(String system, List<String> warnings) {
    if (server.statuses().stream()
        .noneMatch(status -> status.serverName().equals(system) && status.isRunning())) {
      warnings.add(
          "It needs %s, which is off, and sees no event until `twofold enable '%s'`."
              .formatted(system, system));
    }
  }
}
