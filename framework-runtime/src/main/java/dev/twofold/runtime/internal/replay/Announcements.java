package dev.twofold.runtime.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.model.Commit;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.Step;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the log and the listeners of a batch, once it is committed and cannot be repeated. */
final class Announcements {
  private Announcements() {}

  static void announce(Generation generation, Changes changes, Pending batch, Settings settings) {
    if (!batch.logs.isEmpty()) {
      Logger handlerLog = LoggerFactory.getLogger("twofold." + generation.projection());
      batch.logs.forEach(line -> handlerLog.info("{}", line));
    }

    if (settings.commits() != null && generation.role() == Role.LIVE && batch.size > 0) {
      settings
          .commits()
          .accept(
              new Commit(
                  generation.projection(),
                  generation.position(),
                  changes.written().map(StateRow::partition).toList(),
                  changes.removed()));
    }
    if (settings.steps() != null && batch.size > 0 && batch.parked.isEmpty()) {
      settings.steps().accept(step(generation, changes, batch));
    }
  }

  private static Step step(Generation generation, Changes changes, Pending batch) {
    Optional<StateRow> row = changes.written().findFirst();
    String shared = generation.ledger().shared();
    return new Step(
        generation.projection(),
        batch.afterCurrent().position(),
        batch.current().event,
        batch.current().partition(),
        row.map(StateRow::state).map(JsonText::visible).orElse(null),
        shared == null ? null : JsonText.visible(shared.getBytes(UTF_8)),
        row.map(StateRow::result).map(JsonText::visible).orElse(null),
        batch.emitted.stream().map(Changes.Outgoing::event).toList(),
        List.copyOf(batch.logs));
  }
}
