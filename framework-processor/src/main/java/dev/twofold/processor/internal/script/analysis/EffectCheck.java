package dev.twofold.processor.internal.script.analysis;

import dev.twofold.annotations.Context;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.script.library.Row;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Expr;
import dev.twofold.processor.internal.script.tree.Node;
import dev.twofold.processor.internal.script.tree.Type;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Refuses effects in the methods that the targets call at different moments, or differently often.
 */
final class EffectCheck {
  private final CodeIndex code;
  private final Flows flows;
  private final MutationCheck mutations;
  private final Findings findings;

  EffectCheck(CodeIndex code, Flows flows, MutationCheck mutations, Findings findings) {
    this.code = code;
    this.flows = flows;
    this.mutations = mutations;
    this.findings = findings;
  }

  void run(EntryPoints entries, List<Expr> keys) {
    keys.forEach(this::checkKey);
    entries.upcasts().forEach(upcast -> refuse(upcast, "An @Upcast method", node -> false));
    Expr result = entries.result();
    if (result != null) {
      refuse(
          result,
          "A transform or a filter",
          node -> mutations.changedBy(node).stream().anyMatch(Site::isStored));
    }
    EntryPoints.Step deleted = entries.deleted();
    for (Node node : deleted == null ? List.<Node>of() : code.reach(deleted.call())) {
      if (node instanceof Expr.Call call && call.row().has("emits")) {
        findings.report(node, Message.EMIT_ON_DELETE);
      } else if (node instanceof Expr.Call call && call.row().has("needsEvent")) {
        findings.report(node, Message.EVENT_ON_DELETE, call.row().signature());
      }
    }
  }

  /**
   * The JVM hands the body that it decoded for the key on to the handler; a script decodes it
   * again.
   */
  private void checkKey(Expr key) {
    Set<Site> event = new HashSet<>();
    Set<Node> decoding = CodeIndex.identitySet(List.of());
    for (Node node : code.reach(key)) {
      if (node instanceof Expr.Invoke reader
          && reader.arguments().stream().anyMatch(it -> it.type().equals(Type.OPAQUE))) {
        event.addAll(Site.withContents(flows.of(reader)));
        decoding.addAll(code.reach(reader));
      }
    }
    refuse(
        key,
        "A @PartitionBy method",
        node ->
            !decoding.contains(node) && !Collections.disjoint(mutations.changedBy(node), event));
  }

  private void refuse(Expr root, String who, Predicate<Node> changesTooMuch) {
    for (Node node : code.reach(root)) {
      if (changesTooMuch.test(node) || (node instanceof Expr.Call call && hasEffect(call.row()))) {
        findings.report(node, Message.EFFECT_NOT_ALLOWED, who);
      }
    }
  }

  private static boolean hasEffect(Row row) {
    return row.has("emits")
        || row.has("removesPartition")
        || (row.name().equals("log") && row.owner().equals(Context.class.getName()));
  }
}
