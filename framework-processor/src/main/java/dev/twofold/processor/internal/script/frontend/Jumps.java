package dev.twofold.processor.internal.script.frontend;

import dev.twofold.processor.internal.script.tree.Label;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** The statements around the one that is being lowered, which a jump can leave. */
final class Jumps {
  private record Target(Label label, @Nullable String name, boolean isLoop, boolean isBreakable) {}

  private final Deque<Target> targets = new ArrayDeque<>();

  Stmt inLoop(@Nullable String name, Function<Label, Stmt> lower) {
    return inside(new Target(new Label(name == null ? "loop" : name), name, true, true), lower);
  }

  Stmt inSwitch(Function<Label, Stmt> lower) {
    return inside(new Target(new Label("choice"), null, false, true), lower);
  }

  Stmt inBlock(String name, Function<Label, Stmt> lower) {
    return inside(new Target(new Label(name), name, false, false), lower);
  }

  Stmt breakOut(@Nullable Name name) {
    return new Stmt.Break(find(name, Target::isBreakable));
  }

  Stmt continueWith(@Nullable Name name) {
    return new Stmt.Continue(find(name, Target::isLoop));
  }

  private Stmt inside(Target target, Function<Label, Stmt> lower) {
    targets.push(target);
    try {
      return lower.apply(target.label());
    } finally {
      targets.pop();
    }
  }

  private Label find(@Nullable Name name, Predicate<Target> unnamed) {
    return targets.stream()
        .filter(name == null ? unnamed : target -> name.toString().equals(target.name()))
        .findFirst()
        .orElseThrow(Type.Unresolved::new)
        .label();
  }
}
