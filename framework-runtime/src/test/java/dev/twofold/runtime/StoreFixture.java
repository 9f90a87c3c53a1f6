package dev.twofold.runtime;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.source.MemoryEvents;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;

/**
 * An empty store for each test, on which it can open as many instances as there might be processes.
 */
abstract class StoreFixture {
  final MemoryEvents events = new MemoryEvents();
  private final List<Twofold> opened = new CopyOnWriteArrayList<>();

  abstract Twofold.Builder onStore();

  Twofold open(Accounts projection) {
    return open(projection, builder -> builder);
  }

  Twofold open(Accounts projection, UnaryOperator<Twofold.Builder> settings) {
    Twofold twofold = settings.apply(onStore().projection(projection).source(events)).build();
    opened.add(twofold);
    return twofold;
  }

  Position add(String account, long amount) {
    return events.append("account-" + account, "Added", Fixtures.amount(amount));
  }

  @AfterEach
  void closeInstances() {
    opened.forEach(Twofold::close);
  }
}
