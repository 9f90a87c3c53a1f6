package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Exprs;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Stmt;
import dev.twofold.processor.internal.script.tree.Type;

/** Gives a loop plain pairs in place of a map's live entries, where it cannot tell them apart. */
final class EntryLoops {
  private EntryLoops() {}

  /** Takes a loop that does not change the collection that it goes through. */
  static Expr sourceOf(Stmt.ForEach loop) {
    return Exprs.bare(loop.source()) instanceof Expr.Call call
            && call.row().has("entries")
            && onlyReads(loop.body(), loop.variable().read())
            && !loop.body().contains(EntryLoops::maySetValue)
        ? pairs(call)
        : loop.source();
  }

  private static Expr pairs(Expr.Call entries) {
    Expr map = entries.operands().getFirst();
    return entries.type().argument(0).argument(0).equals(Type.STRING)
        ? Expr.Intrinsic.of(entries.type(), "$pairs({0}, String)", map)
        : new Expr.Intrinsic(entries.type(), "$pairs({0}, {1})", entries.operands());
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
