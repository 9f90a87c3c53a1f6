package dev.twofold.runtime;

import dev.twofold.runtime.internal.store.MemoryStore;
import org.junit.jupiter.api.Nested;

class MemoryStoreTest {
  private final MemoryStore store = new MemoryStore();

  @Nested
  class Batches extends StoreContract {
    @Override
    Twofold.Builder onStore() {
      return Twofold.builder().store(store);
    }
  }

  @Nested
  class Generations extends GenerationContract {
    @Override
    Twofold.Builder onStore() {
      return Twofold.builder().store(store);
    }
  }
}
