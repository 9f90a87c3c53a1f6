package dev.twofold.runtime.internal.replay;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** One of a batch's events failed, so the batch must be undone. */
final class EventFailure extends Exception {
  private static final long serialVersionUID = 1;
  private static final Pattern LIBRARY_CLASS =
      Pattern.compile(
          "java\\.|jdk\\.|sun\\.|org\\.jdbi\\.|com\\.fasterxml\\.|dev\\.failsafe\\.|dev\\.twofold\\.runtime\\.|(.*\\.)?Twofold_");

  /** Whether it is known to be the last event folded. Otherwise writing the batch failed. */
  final boolean atLastEvent;

  EventFailure(Throwable cause, boolean atLastEvent) {
    super(describe(cause), cause);
    this.atLastEvent = atLastEvent;
  }

  Fault fault(SourceEvent event, Position position, @Nullable String partition) {
    return new Fault(
        position,
        event.streamId(),
        event.sequenceNumber(),
        event.eventType(),
        partition,
        String.valueOf(getMessage()));
  }

  /** Our own messages and the codecs' stand alone. A handler's exception needs its class. */
  static String describe(Throwable cause) {
    if (cause instanceof JsonProcessingException malformed) {
      return JsonText.complaint(malformed);
    }
    if (cause instanceof JdbiException && cause.getCause() != null) {
      // Jdbi's own message only adds the statement and its values.
      return cause.getCause() instanceof SQLException refused
          ? String.valueOf(refused.getMessage())
          : describe(cause.getCause());
    }
    boolean ours =
        cause instanceof IOException
            || cause.getClass().getName().startsWith("dev.twofold.runtime.");
    return ours && cause.getMessage() != null
        ? cause.getMessage()
        : cause + placeInUsersCode(cause);
  }

  private static String placeInUsersCode(Throwable cause) {
    return Arrays.stream(cause.getStackTrace())
        .filter(frame ->
            !LIBRARY_CLASS.matcher(frame.getClassName()).lookingAt() && frame.getLineNumber() > 0)
        .findFirst()
        .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
        .orElse("");
  }
}
