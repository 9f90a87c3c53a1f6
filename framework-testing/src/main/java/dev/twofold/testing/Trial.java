package dev.twofold.testing;

import static java.util.stream.Collectors.joining;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.compare.Verdict;
import dev.twofold.testing.internal.events.Audit;
import dev.twofold.testing.internal.host.JvmHost;
import dev.twofold.testing.internal.host.Outcome;
import java.util.List;
import java.util.Map;
import org.opentest4j.AssertionFailedError;

/**
 * One run of some events, however it ended.
 *
 * @param jvm a host that has the states as objects
 * @param lastEvents the last event that each partition handled
 */
record Trial<S>(
    Rig<S> rig,
    List<SourceEvent> events,
    Verdict verdict,
    Outcome outcome,
    JvmHost<S> jvm,
    Map<String, Verdict.Place> lastEvents) {

  List<String> warnings() {
    Audit audit = new Audit(rig.projection(), "The scenario");
    events.forEach(audit::observe);
    return audit.warnings(!lastEvents.isEmpty() || verdict.stoppedAt().isPresent());
  }

  /** Returns a failure's message, with the warnings that may be its reason. */
  String explain(String problem) {
    return rig.projection().name()
        + ": "
        + problem
        + warnings().stream().map(warning -> "\n" + warning).collect(joining());
  }

  /** Returns the failure of a run that did not end in agreement. */
  AssertionError failure() {
    String problem =
        verdict instanceof Verdict.AllFailed fault && !rig.runsScript()
            ? "it fails at " + fault.place() + "\n  " + fault.faults().getFirst().value()
            : verdict.describe();
    String body =
        verdict.stoppedAt().map(place -> "\nThe event is " + place.event().bodyText()).orElse("");
    return new AssertionFailedError(explain(problem + body), jvm.failure().orElse(null));
  }
}
