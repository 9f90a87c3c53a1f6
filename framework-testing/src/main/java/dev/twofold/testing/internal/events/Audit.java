package dev.twofold.testing.internal.events;

import dev.twofold.runtime.internal.replay.Router;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.ArrayList;
import java.util.List;

/** Notices when events and a projection pass each other by, which is no fault on either target. */
public final class Audit {
  private final ProjectionDefinition<?> projection;
  private final String origin;
  private final Router router;
  private final Census census = new Census();
  private final MissingFields missingFields;

  /**
   * Starts with no event seen.
   *
   * @param origin where the events are from, such as "The file"
   */
  public Audit(ProjectionDefinition<?> projection, String origin) {
    this.origin = origin;
    this.projection = projection;
    router = new Router(projection);
    missingFields = new MissingFields(Schemas.of(projection));
  }

  /** Takes in the next event of the log. */
  public void observe(SourceEvent event) {
    census.add(event);
    if (router.route(event) == Router.Route.HANDLE) {
      missingFields.observe(event);
    }
  }

  /**
   * Returns the misspelt names and the missing fields, after what was seen if no event was handled.
   */
  public List<String> warnings(boolean handledAny) {
    List<String> warnings = new ArrayList<>();
    if (!handledAny) {
      warnings.add(
          "No event was handled. The projection %s. %s"
              .formatted(Wants.of(projection), census.describe(origin)));
    }
    warnings.addAll(census.nearMisses(projection));
    warnings.addAll(missingFields.describe());
    return warnings;
  }
}
