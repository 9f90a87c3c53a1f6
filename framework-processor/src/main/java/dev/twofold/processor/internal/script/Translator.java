package dev.twofold.processor.internal.script;

import com.sun.source.util.Trees;
import dev.twofold.annotations.Engine;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.model.BodyFacts;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.SharedState;
import dev.twofold.processor.internal.script.analysis.Analysis;
import dev.twofold.processor.internal.script.analysis.Findings;
import dev.twofold.processor.internal.script.backend.Backend;
import dev.twofold.processor.internal.script.backend.Plan;
import dev.twofold.processor.internal.script.frontend.Frontend;
import dev.twofold.processor.internal.script.tree.EntryPoints;
import dev.twofold.processor.internal.script.tree.Program;
import dev.twofold.processor.internal.script.tree.ShapeWalk;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.StateFacts;
import dev.twofold.processor.internal.script.tree.Storage;
import dev.twofold.processor.internal.shape.Shape;
import dev.twofold.processor.internal.shape.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;

/**
 * Translates a projection's Java bodies to JavaScript. The frontend lowers what the handlers reach
 * to a small typed tree, analysis refuses what could differ between the targets, and the backend
 * writes the script.
 */
public final class Translator {
  private Translator() {}

  /**
   * Translates a projection that targets JS, once bodies can be typed. Methods with faulty
   * signatures are missing from the model.
   */
  public static Translation translate(
      ProjectionModel model, Trees trees, ProcessingEnvironment environment, Shapes shapes) {
    Frontend frontend = Frontend.lower(model, trees, environment, shapes);
    Program program = frontend.program();
    EntryPoints entries = frontend.entryPoints();
    if (program.position(entries.initial()) == null) {
      return new Translation("", BodyFacts.UNKNOWN, frontend.problems());
    }
    SharedState sharedState = model.shared();
    Slot state = new Slot(Analysis.ROOT, model.state(), null);
    Slot shared =
        sharedState == null ? null : new Slot(Analysis.SHARED_ROOT, sharedState.shape(), null);
    Findings findings = Analysis.of(program, entries, state, shared);
    Plan plan = Plan.of(model, findings.uses("created"), findings.uses("removesPartition"));
    List<Slot> roots = Stream.of(state, shared).filter(Objects::nonNull).toList();
    BodyFacts facts = facts(frontend, findings, roots);
    Storage stateStorage = frontend.storage(state, entries.state(), findings.stateFacts());
    Storage sharedStorage =
        shared == null ? null : frontend.storage(shared, entries.shared(), findings.stateFacts());

    List<Problem> problems = new ArrayList<>(frontend.problems());
    problems.addAll(checkEngine(model, plan, findings));
    problems.addAll(findings.problems());
    if (!problems.isEmpty() || !frontend.isClean()) {
      return new Translation("", BodyFacts.UNKNOWN, problems);
    }
    String script =
        new Backend(model, program, entries, findings, plan, stateStorage, sharedStorage).write();
    return new Translation(script, facts, List.of());
  }

  private static List<Problem> checkEngine(ProjectionModel model, Plan plan, Findings findings) {
    boolean isV2 = model.engine() == Engine.V2;
    if (isV2 || !model.server().isAtLeast(26, 1)) {
      findings.refuseUses(
          "created", Message.CREATED_UNAVAILABLE, isV2 ? "Engine.V2" : "server " + model.server());
    }
    return isV2 && plan.readsEverything(model) && !findings.uses("created")
        ? List.of(Problem.at(model.type(), Message.ALL_EVENTS_ON_V2))
        : List.of();
  }

  private static BodyFacts facts(Frontend frontend, Findings findings, List<Slot> roots) {
    StateFacts state = findings.stateFacts();
    Map<String, BodyFacts.Kind> kinds = new TreeMap<>();
    state.kinds().forEach((slot, kind) -> kinds.put(slot, BodyFacts.Kind.valueOf(kind.name())));
    boolean reloadMatters =
        !state.exclusiveSlots().isEmpty()
            || roots.stream().anyMatch(frontend::readsUnstoredField)
            || roots.stream()
                .flatMap(root -> ShapeWalk.below(root.shape()).stream())
                .anyMatch(shape -> changesOnReload(shape, findings));
    return new BodyFacts(
        new TreeSet<>(frontend.program().readFields()),
        kinds,
        state.exclusiveSlots(),
        reloadMatters,
        findings.uses("emits"),
        findings.uses("formatsDigits"));
  }

  /** Returns whether JSON loses something of a value that the handlers can see. */
  private static boolean changesOnReload(Shape shape, Findings findings) {
    if (shape instanceof Shape.Scalar scalar) {
      return switch (scalar.kind()) {
        case FLOAT, DOUBLE -> findings.uses("signOfZero");
        case BIG_DECIMAL -> findings.uses("negativeScale");
        default -> false;
      };
    }
    return shape instanceof Shape.JsonShape
        || (shape instanceof Shape.Polymorphic choices && choices.hasTagField());
  }
}
