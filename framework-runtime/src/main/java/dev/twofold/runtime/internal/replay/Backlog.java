package dev.twofold.runtime.internal.replay;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.List;

/**
 * What the source holds for a projection beyond a checkpoint. A filtered read may never reach the
 * source's last position, so being caught up is judged by reading, not by comparing positions.
 *
 * @param events how many events pass the projection's filters
 * @param last the position of the last of them, or the start if there is none
 */
public record Backlog(long events, Position last) {
  /** Reads from a checkpoint until a position is passed, or the source has nothing more. */
  public static Backlog read(
      EventSource source, ProjectionDefinition<?> definition, Checkpoint after, Position upTo)
      throws InterruptedException {
    Router router = new Router(definition);
    long events = 0;
    Position last = Position.START;
    try (Feed feed = source.open(Interest.of(List.of(definition)), after)) {
      Batch batch;
      do {
        batch = feed.next();
        for (int i = 0; i < batch.events().size(); i++) {
          if (router.route(batch.events().get(i)) != Router.Route.SKIP) {
            Position position = batch.checkpoints().apply(i).position();
            if (position.isAfter(upTo)) {
              break;
            }
            events++;
            last = position;
          }
        }
      } while (batch.tail() == Batch.Tail.MORE && upTo.isAfter(batch.end().position()));
    }
    return new Backlog(events, last);
  }
}
