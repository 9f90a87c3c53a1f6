package dev.twofold.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.compare.Difference;
import dev.twofold.testing.internal.compare.Verdict.Place;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Outcome;
import dev.twofold.testing.internal.host.Step;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A trace for a person. Projections that handle no event are only named, if others handle any. */
final class TextTrace implements Trace {
  private static final int SHOWN = 10;
  private static final int VALUE_LENGTH = 140;
  private static final String DETAIL = "       ";

  private final PrintWriter out;
  private final Map<String, Ending> idle = new LinkedHashMap<>();
  private final List<String> skippedLines = new ArrayList<>();
  private long skippedInARow;
  private String projection = "";
  private boolean hasHeading;
  private boolean showedAny;

  TextTrace(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void begin(String name) {
    projection = name;
    hasHeading = false;
    skippedLines.clear();
    skippedInARow = 0;
  }

  @Override
  public void skipped(Place place, String reason) {
    if (skippedInARow++ < SHOWN) {
      skippedLines.add(label(place) + "  skipped: " + reason);
    }
  }

  @Override
  public void handled(Place place, Step.Applied step, List<Difference> changes) {
    show(place);
    if (!step.partition().isEmpty() && !step.partition().equals(place.event().streamId())) {
      out.println(DETAIL + "partition " + brief(step.partition()));
    }
    changes.stream().limit(SHOWN).forEach(change -> out.println(DETAIL + describe(change)));
    if (changes.size() > SHOWN) {
      out.println(DETAIL + "and " + Words.count(changes.size() - SHOWN, "other change"));
    } else if (changes.isEmpty()) {
      out.println(DETAIL + Palette.faint("no change"));
    }
    step.emitted()
        .forEach(event ->
            out.println(
                DETAIL
                    + brief(
                        "emitted to %s: %s %s"
                            .formatted(event.streamId(), event.eventType(), event.data()))));
    step.logs().forEach(line -> out.println(DETAIL + "log: " + Words.printable(line)));
  }

  @Override
  public void end(Ending ending) {
    Stop stop = ending.stop();
    if (stop != null) {
      show(stop.place());
      String where = stop.line().isEmpty() ? "" : " at " + stop.line();
      out.println(DETAIL + Palette.bad(Words.printable("fails" + where + ": " + stop.message())));
    } else if (ending.handled() == 0) {
      idle.put(projection, ending);
      return;
    }
    catchUp();
    summarise(projection, ending);
  }

  @Override
  public void finish() {
    if (!showedAny) {
      idle.forEach(this::summarise);
    } else if (!idle.isEmpty()) {
      out.println("\nNo events for: " + String.join(", ", idle.keySet()));
    }
  }

  private void show(Place place) {
    catchUp();
    String body = place.event().bodyText();
    out.println(
        label(place)
            + "  "
            + Palette.faint(brief(Documents.tryParse(body).map(JsonNode::toString).orElse(body))));
  }

  /** Prints what was held back in case no event would be handled. */
  private void catchUp() {
    if (!hasHeading) {
      out.println((showedAny ? "\n" : "") + Palette.strong(projection));
      hasHeading = true;
      showedAny = true;
    }
    skippedLines.forEach(line -> out.println(Palette.faint(line)));
    if (skippedInARow > SHOWN) {
      out.println(Palette.faint(DETAIL + Words.count(skippedInARow - SHOWN, "other") + " skipped"));
    }
    skippedLines.clear();
    skippedInARow = 0;
  }

  private void summarise(String name, Ending ending) {
    Outcome outcome = ending.outcome();
    out.println(
        Palette.strong(name)
            + ": "
            + Words.count(ending.handled(), "event")
            + " handled, "
            + (ending.skipped() == 0 ? "" : ending.skipped() + " skipped, ")
            + (outcome.emitted().isEmpty() ? "" : outcome.emitted().size() + " emitted, ")
            + Words.count(outcome.states().size(), "state")
            + (ending.stop() == null ? "" : Palette.bad(", then a fault")));
    outcome
        .states()
        .propertyStream()
        .limit(SHOWN)
        .forEach(
            state -> out.println("  " + brief((state.getKey() + "  " + state.getValue()).strip())));
    if (outcome.states().size() > SHOWN) {
      out.println(
          "  and " + Words.count(outcome.states().size() - SHOWN, "other") + "; --json prints all");
    }
    outcome.shared().asOptional().ifPresent(shared -> out.println("  shared: " + brief(shared)));
    ending.warnings().forEach(warning -> out.println(Words.warning(warning)));
  }

  private static String label(Place place) {
    SourceEvent event = place.event();
    return Words.printable(
        "%3s  %s@%s %s"
            .formatted(
                place.number(), event.sequenceNumber(), event.streamId(), event.eventType()));
  }

  private static String describe(Difference change) {
    String path = brief(change.path().replaceFirst("^state\\.", ""));
    if (change.expected().isMissingNode()) {
      return Palette.good("+ " + path + ": " + brief(change.actual()));
    }
    return change.actual().isMissingNode()
        ? Palette.bad("- " + path + ": " + brief(change.expected()))
        : path + ": " + brief(change.expected()) + " → " + Palette.good(brief(change.actual()));
  }

  private static String brief(Object value) {
    return Words.printable(Ascii.truncate(value.toString(), VALUE_LENGTH, "…"));
  }
}
