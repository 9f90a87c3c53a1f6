package dev.twofold.kafka.internal;

import dev.twofold.runtime.source.Offsets;
import dev.twofold.runtime.source.SourceUnavailableException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks why a topic is silent. To a consumer, stopped brokers and a deleted topic look the same as a
 * topic to which nobody writes.
 */
public final class Watch {
  private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

  private final Topic topic;
  private volatile @Nullable String outage;

  public Watch(Topic topic) {
    this.topic = topic;
  }

  /** Notes an outage, which the consumer outlasts by itself, and throws if the topic is another. */
  void look(Offsets reached) throws InterruptedException {
    try {
      topic.requireSame(reached);
      heard();
    } catch (SourceUnavailableException e) {
      outage = e.getMessage();
      LOG.warn("Still waiting. {}", e.getMessage());
    }
  }

  void heard() {
    outage = null;
  }

  public Optional<String> outage() {
    return Optional.ofNullable(outage);
  }
}
