package dev.twofold.runtime;

import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.source.MemoryEvents;
import java.util.List;

class MemorySourceTest extends SourceContract {
  private MemoryEvents log = new MemoryEvents();

  @Override
  EventSource source() {
    return log;
  }

  @Override
  void append(List<SourceEvent> events) {
    events.forEach(log::append);
  }

  @Override
  void replaceLog() {
    log = new MemoryEvents();
  }
}
