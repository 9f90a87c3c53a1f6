package dev.twofold.processor.internal.script.frontend;

import com.sun.source.util.TreePath;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.diagnostic.Place;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.script.tree.Position;
import java.util.List;
import java.util.function.Function;

/** Gives up on one expression or statement. The rest of the body is still checked. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Function<Place, List<Problem>> problems;

  Refusal(Message message, Object... arguments) {
    this(place -> List.of(new Problem(message, message.format(arguments), place)));
  }

  Refusal(Function<Place, List<Problem>> problems) {
    super(null, null, false, false);
    this.problems = problems;
  }

  static Refusal syntax(String what, String advice) {
    return new Refusal(Message.UNSUPPORTED_SYNTAX, what, advice);
  }

  List<Problem> at(Position position) {
    TreePath path = position.path();
    return problems.apply(new Place.AtTree(path.getLeaf(), path.getCompilationUnit()));
  }
}
