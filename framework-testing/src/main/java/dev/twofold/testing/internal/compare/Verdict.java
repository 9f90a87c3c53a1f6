package dev.twofold.testing.internal.compare;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.twofold.runtime.model.SourceEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a comparison ended. */
public sealed interface Verdict {
  /** Returns the verdict in words, on one line or several. */
  String describe();

  /** Returns the event at which the comparison stopped, if it did not reach the end. */
  Optional<Place> stoppedAt();

  /**
   * An event and its place in the log.
   *
   * @param number counted from 1
   */
  record Place(long number, SourceEvent event) {
    @Override
    public String toString() {
      return "event "
          + number
          + ", "
          + event.sequenceNumber()
          + "@"
          + event.streamId()
          + " ("
          + event.eventType()
          + ")";
    }
  }

  /**
   * What one host gave.
   *
   * @param value a JSON value, or words such as {@code fails: …}
   */
  record Answer(String host, String value) {}

  /**
   * All hosts gave the same answers to all events.
   *
   * @param handled how many of the events reached a handler
   */
  record Agreed(long events, long handled) implements Verdict {
    @Override
    public Optional<Place> stoppedAt() {
      return Optional.empty();
    }

    @Override
    public String describe() {
      return "both targets agree on "
          + events
          + (events == 1 ? " event (" : " events (")
          + handled
          + " handled)";
    }
  }

  /** All hosts agreed until one event, which failed on each of them. */
  record AllFailed(Place place, List<Answer> faults) implements Verdict {
    @Override
    public Optional<Place> stoppedAt() {
      return Optional.of(place);
    }

    @Override
    public String describe() {
      return "both targets fail at " + place + table(faults);
    }
  }

  /** The scripts stopped, as they must, at a value that the engine cannot hold. */
  record EngineLimit(Place place, String message) implements Verdict {
    @Override
    public Optional<Place> stoppedAt() {
      return Optional.of(place);
    }

    @Override
    public String describe() {
      return "the script stops at " + place + ", which only the JVM can handle\n  " + message;
    }
  }

  /**
   * Two hosts gave different answers.
   *
   * @param place the first event after which they differ; null if that showed only at the end
   * @param field the first field that differs; empty if the event was not handled on both
   */
  record Differed(@Nullable Place place, String field, Answer expected, Answer actual)
      implements Verdict {
    @Override
    public Optional<Place> stoppedAt() {
      return Optional.ofNullable(place);
    }

    @Override
    public String describe() {
      return "the targets differ "
          + (place == null ? "after the last event" : "at " + place)
          + (field.isEmpty() ? "" : ", in " + field)
          + table(List.of(expected, actual));
    }
  }

  private static String table(List<Answer> answers) {
    int width = answers.stream().mapToInt(answer -> answer.host().length()).max().orElse(0) + 2;
    return answers.stream()
        .map(answer -> "\n  " + Strings.padEnd(answer.host() + ":", width, ' ') + answer.value())
        .collect(joining());
  }
}
