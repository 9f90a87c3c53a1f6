package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;

/** Gives a loop plain pairs in place of a map's live entries, where it cannot tell them apart. */
final class EntryLoops {
  private EntryLoops() {}

  /** Takes a loop that does not change the collection that it goes through. */
  static Expr sourceOf(Stmt.ForEach loop) {
    return Exprs.bare(loop.source()) instanceof Expr.Call call
            && call.row().has("entries")
            && onlyReads(loop.body(), loop.variable().read())
            && !loop.body().contains(EntryLoops::maySetValue)
        ? new Expr.Intrinsic(call.type(), "$pairs({0}, {1})", call.operands())
        : loop.source();
  }

  private static boolean onlyReads(Node node, Expr entry) {
    if (node instanceof Expr.Lambda) {
      return !node.contains(entry::equals);
    }
    return (node instanceof Expr.Call call
            && call.row().has("readsEntry")
            && Exprs.bare(call.operands().get(0)).equals(entry))
        || (!node.equals(entry) && node.children().stream().allMatch(it -> onlyReads(it, entry)));
  }

  /** Another entry of the same map can change a value without counting as a change of the map. */
  private static boolean maySetValue(Node node) {
    return node instanceof Expr.Call call && call.row().name().equals("setValue");
  }
}
