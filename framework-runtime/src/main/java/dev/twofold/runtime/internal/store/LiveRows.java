package dev.twofold.runtime.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.twofold.runtime.model.Page;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the rows of whichever generation is live. */
public record LiveRows(String projection, Store store) {
  private static final RetryPolicy<Object> ACROSS_SWITCHES =
      RetryPolicy.builder().handle(ConflictException.class).withMaxRetries(20).build();

  /** Reads from the live generation, and again if that was dropped meanwhile. */
  public <T> T read(Function<Generation, T> reader, T beforeFirstRun) {
    return Failsafe.with(ACROSS_SWITCHES)
        .get(() -> store.liveForReading(projection).map(reader).orElse(beforeFirstRun));
  }

  public Optional<StateRow> find(String partition) {
    return store
        .findQuickly(projection, partition)
        .or(() ->
            read(live -> store.load(live, List.of(partition)), List.<StateRow>of()).stream()
                .findFirst());
  }

  public Optional<byte[]> shared() {
    return store
        .live(projection)
        .map(live -> live.ledger().shared())
        .map(json -> json.getBytes(UTF_8));
  }

  public <T> Page<T> page(@Nullable String after, int size, Function<StateRow, T> value) {
    if (size < 1) {
      throw new IllegalArgumentException("A page's size must be at least 1, not " + size);
    }
    List<StateRow> rows =
        read(
            live -> store.page(live, after, (int) Math.min(size + 1L, Integer.MAX_VALUE)),
            List.of());
    Map<String, T> entries = new LinkedHashMap<>();
    rows.stream().limit(size).forEach(row -> entries.put(row.partition(), value.apply(row)));
    return new Page<>(
        Collections.unmodifiableMap(entries),
        rows.size() > size ? Optional.of(rows.get(size - 1).partition()) : Optional.empty());
  }

  public long count() {
    return read(store::countRows, 0L);
  }
}
