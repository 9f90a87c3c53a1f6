package dev.twofold.cli;

import com.google.common.base.Ascii;
import dev.twofold.runtime.JsonModel;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.host.Script;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints the beginning of each read model, for a person.
 *
 * @param scriptsLast whether the scripts outlive the command, so that their place is worth showing
 */
record Summary(Twofold twofold, PrintWriter out, boolean scriptsLast) {
  private static final int SHOWN = 5;
  private static final int LINE_LENGTH = 160;

  void print(List<ProjectionDefinition<?>> projections, ProgressMeter progress) {
    List<String> idle = new ArrayList<>();
    for (ProjectionDefinition<?> projection : projections) {
      long handled = progress.handled(projection.name());
      long count = twofold.json(projection.name()).count();
      if (handled == 0 && count == 0) {
        idle.add(projection.name());
      } else {
        print(projection, handled, count);
      }
    }
    if (!idle.isEmpty()) {
      out.println("No events for: " + String.join(", ", idle));
    }
  }

  private void print(ProjectionDefinition<?> projection, long handled, long count) {
    JsonModel model = twofold.json(projection.name());
    out.println(
        projection.name()
            + ": "
            + Words.count(handled, "event")
            + " handled, "
            + Words.count(count, "state"));
    model
        .states(null, SHOWN)
        .entries()
        .forEach(
            (key, state) -> detail(key.isEmpty() ? state : Words.printable(key) + "  " + state));
    if (count > SHOWN) {
      detail("and " + Words.count(count - SHOWN, "other") + "; --json prints all");
    }
    model.shared().ifPresent(shared -> detail("shared: " + shared));
    List<EmittedEvent> emitted = model.emitted(0, SHOWN + 1);
    emitted.stream()
        .limit(SHOWN)
        .forEach(event ->
            detail(
                "emitted to "
                    + Words.printable(
                        event.streamId() + ": " + event.eventType() + " " + event.data())));
    if (emitted.size() > SHOWN) {
      detail("and further emitted events; --json prints all");
    }
    if (scriptsLast) {
      Script.location(projection).ifPresent(url -> out.println("  script: " + place(url)));
    }
  }

  private void detail(String text) {
    out.println("  " + Ascii.truncate(text, LINE_LENGTH, "…"));
  }

  private static String place(URL url) {
    if (!url.getProtocol().equals("file")) {
      return url.toString();
    }
    Path file = Path.of(URI.create(url.toString()));
    Path here = Path.of("").toAbsolutePath();
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }
}
