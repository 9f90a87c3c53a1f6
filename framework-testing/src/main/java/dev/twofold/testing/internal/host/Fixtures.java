package dev.twofold.testing.internal.host;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.source.Checkpoint;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.Feed;
import dev.twofold.runtime.source.Interest;
import dev.twofold.testing.internal.compile.TemporaryDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads event files exactly as the runtime does, so that every host gets the same defaults. */
public final class Fixtures extends AbstractIterator<SourceEvent> implements AutoCloseable {
  private final Feed feed;
  private Iterator<SourceEvent> batch = Collections.emptyIterator();
  private boolean ended;

  private Fixtures(Feed feed) {
    this.feed = feed;
  }

  /** Starts streaming a file's events. */
  public static Fixtures open(Path file) {
    try {
      return new Fixtures(EventSource.file(file).open(Interest.ALL, Checkpoint.START));
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Returns all events of a file. */
  public static List<SourceEvent> read(Path file) {
    try (Fixtures events = open(file)) {
      return ImmutableList.copyOf(events);
    }
  }

  /** Returns the events of a JSON array, or of JSON Lines. */
  public static List<SourceEvent> parse(String text) {
    try (TemporaryDirectory directory = new TemporaryDirectory()) {
      return read(Files.writeString(directory.path().resolve("events.json"), text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected @Nullable SourceEvent computeNext() {
    try {
      while (!batch.hasNext() && !ended) {
        Batch next = feed.next();
        batch = next.events().iterator();
        ended = next.tail() == Batch.Tail.END;
      }
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
    return batch.hasNext() ? batch.next() : endOfData();
  }

  private static HostException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new HostException("Interrupted while reading events", cause);
  }

  @Override
  public void close() {
    feed.close();
  }
}
