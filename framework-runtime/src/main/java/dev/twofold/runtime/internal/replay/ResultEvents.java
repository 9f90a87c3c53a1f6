package dev.twofold.runtime.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.spi.Effects;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Emits a changed result under the names that KurrentDB gives it. */
public final class ResultEvents {
  private static final String CHANGED = "Result";
  private static final String REMOVED = "ResultRemoved";
  private static final byte[] NULL = "null".getBytes(UTF_8);

  private ResultEvents() {}

  /** Takes the result before and after an event, each null where there is no partition. */
  static void publish(
      ProjectionDefinition<?> projection,
      String partition,
      byte @Nullable [] before,
      byte @Nullable [] after,
      Effects effects) {
    byte[] result = Objects.requireNonNullElse(after, NULL);
    if (Arrays.equals(Objects.requireNonNullElse(before, NULL), result)) {
      return;
    }
    String stream =
        partition.isEmpty()
            ? requireNonNull(projection.resultStream())
            : prefix(projection) + partition + "-result";
    boolean removed = Arrays.equals(result, NULL);
    effects.emit(
        stream,
        removed ? REMOVED : CHANGED,
        (removed ? "{}" : JsonText.visible(result)).getBytes(UTF_8),
        null);
  }

  /** Returns whether an event is a partition's result, to which the result stream has a link. */
  public static boolean needsLink(ProjectionDefinition<?> projection, EmittedEvent event) {
    return projection.resultStream() != null
        && (event.eventType().equals(CHANGED) || event.eventType().equals(REMOVED))
        && event.streamId().startsWith(prefix(projection))
        && !event.streamId().equals(projection.resultStream());
  }

  private static String prefix(ProjectionDefinition<?> projection) {
    return "$projections-" + projection.name() + "-";
  }
}
