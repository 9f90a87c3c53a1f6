package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.js.Lines;
import dev.twofold.processor.internal.script.js.Scope;
import dev.twofold.processor.internal.script.tree.Label;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements around the one that is being written, and the jumps out of them. */
final class Exits {
  enum Kind {
    LOOP,
    SWITCH,
    BLOCK
  }

  sealed interface Enclosing {}

  /** What a jump can name. It gets a label only if a plain jump would go elsewhere. */
  static final class Target implements Enclosing {
    private final Label label;
    private final Kind kind;
    private final String name;
    private boolean isNamed;

    private Target(Label label, Kind kind, String name) {
      this.label = label;
      this.kind = kind;
      this.name = name;
    }
  }

  /** A {@code finally}: a jump through it is noted by number, and made after the clean-up. */
  record Cleanup(String label, String exit, String outcome, List<Supplier<String>> jumps)
      implements Enclosing {}

  private final Deque<Enclosing> enclosing = new ArrayDeque<>();
  private final Scope labels = new Scope(null);

  Target enter(Label label, Kind kind) {
    Target target = new Target(label, kind, labels.take(label.name()));
    enclosing.push(target);
    return target;
  }

  /** Returns the label to put before the statement, or nothing. */
  String leave(Target target) {
    enclosing.pop();
    labels.release(target.name);
    return target.isNamed ? target.name + ": " : "";
  }

  String jump(String keyword, Label label) {
    boolean isNearest = true;
    for (Enclosing around : enclosing) {
      if (around instanceof Cleanup cleanup) {
        return defer(cleanup, () -> jump(keyword, label));
      }
      Target target = (Target) around;
      if (target.label.equals(label)) {
        boolean isPlain = isNearest && target.kind != Kind.BLOCK;
        target.isNamed |= !isPlain;
        return isPlain ? keyword + ";" : keyword + " " + target.name + ";";
      }
      isNearest &=
          target.kind == Kind.BLOCK || (target.kind == Kind.SWITCH && keyword.equals("continue"));
    }
    throw new IllegalStateException("A jump has no target");
  }

  String returning(@Nullable String value) {
    for (Enclosing around : enclosing) {
      if (around instanceof Cleanup cleanup) {
        return value == null
            ? defer(cleanup, () -> returning(null))
            : cleanup.outcome
                + " = "
                + value
                + ";\n"
                + defer(cleanup, () -> returning(cleanup.outcome));
      }
    }
    return value == null ? "return;" : "return " + value + ";";
  }

  Cleanup enterCleanup(String exit, String outcome) {
    Cleanup cleanup = new Cleanup(labels.take("attempt"), exit, outcome, new ArrayList<>());
    enclosing.push(cleanup);
    return cleanup;
  }

  String leaveCleanup(Cleanup cleanup, String guarded, Supplier<String> work) {
    enclosing.pop();
    String failure =
        new Lines()
            .add(cleanup.outcome + " = $caught($thrown);")
            .add(cleanup.exit + " = -1;")
            .block();
    Lines lines =
        new Lines()
            .add(cleanup.exit + " = 0;")
            .add(
                cleanup.label
                    + ": "
                    + new Lines().add("try " + guarded + " catch ($thrown) " + failure).block())
            .add(work.get())
            .add("if (" + cleanup.exit + " === -1) throw " + cleanup.outcome + ";");
    for (int i = 0; i < cleanup.jumps.size(); i++) {
      lines.add(
          "if ("
              + cleanup.exit
              + " === "
              + (i + 1)
              + ") "
              + new Lines().add(cleanup.jumps.get(i).get()).block());
    }
    return lines.toString();
  }

  private static String defer(Cleanup cleanup, Supplier<String> jump) {
    cleanup.jumps.add(jump);
    return cleanup.exit + " = " + cleanup.jumps.size() + ";\nbreak " + cleanup.label + ";";
  }
}
