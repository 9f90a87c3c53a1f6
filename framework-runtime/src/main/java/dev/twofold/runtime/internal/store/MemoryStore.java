package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.EmittedEvent;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.TwofoldException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A store that lasts as long as the process. */
public final class MemoryStore implements Store {
  private final Map<Long, Contents> generations = new LinkedHashMap<>();
  private final Set<Long> leased = ConcurrentHashMap.newKeySet();
  private long lastId;

  private static final class Contents {
    Generation generation;
    Map<String, StateRow> rows = new HashMap<>();
    final List<EmittedEvent> outbox = new ArrayList<>();
    final NavigableMap<Long, ParkedEvent> parked = new TreeMap<>();

    /** Sorted only when someone pages, so that a replay does not pay for order. */
    @Nullable List<String> sortedKeys;

    Contents(Generation generation) {
      this.generation = generation;
    }
  }

  @Override
  public synchronized List<String> projections() {
    return generations.values().stream()
        .map(c -> c.generation.projection())
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public synchronized List<Generation> generations(String projection) {
    return generations.values().stream()
        .map(c -> c.generation)
        .filter(g -> g.projection().equals(projection))
        .toList();
  }

  @Override
  public synchronized boolean isUnchanged(Generation generation) {
    return generations.containsKey(generation.id())
        && contents(generation).generation.revision() == generation.revision();
  }

  @Override
  public synchronized Generation create(
      Blueprint blueprint, Role role, List<Generation> seen, @Nullable Consumer<Handle> reset) {
    Generation.requireSame(seen, generations(blueprint.projection()));
    if (role == Role.LIVE) {
      seen.forEach(old -> generations.remove(old.id()));
    }
    Generation created = new Generation(++lastId, blueprint, role, 0, Ledger.EMPTY);
    generations.put(created.id(), new Contents(created));
    return created;
  }

  @Override
  public synchronized boolean promote(Generation generation, Position limit, Role demoted) {
    Contents promoted = unchanged(generation);
    Generation live = live(generation.projection()).orElse(null);
    if (live != null && live.position().isAfter(limit)) {
      return false;
    }
    generations(generation.projection()).stream()
        .filter(g -> g.isObsoletedBy(generation))
        .forEach(this::drop);
    if (live != null) {
      contents(live).generation = live.with(demoted);
    }
    promoted.generation = generation.with(Role.LIVE);
    return true;
  }

  @Override
  public synchronized void drop(Generation generation) {
    generations.computeIfPresent(
        generation.id(), (_, c) -> c.generation.role() == Role.LIVE ? c : null);
  }

  @Override
  public @Nullable Lease tryLease(Generation generation) {
    return leased.add(generation.id()) ? () -> leased.remove(generation.id()) : null;
  }

  @Override
  public Transaction begin(Generation generation) {
    return new Transaction() {
      @Override
      public List<StateRow> load(List<String> partitions) {
        return MemoryStore.this.load(generation, partitions);
      }

      @Override
      public Handle sql() {
        throw new TwofoldException("SQL handlers need a database");
      }

      @Override
      public Generation commit(Changes changes) {
        return write(generation, changes);
      }

      @Override
      public void close() {}
    };
  }

  private synchronized Generation write(Generation generation, Changes changes) {
    Contents contents = unchanged(generation);
    if (contents.rows.isEmpty()) {
      contents.rows = HashMap.newHashMap(changes.inserted().size());
    }
    changes.inserted().forEach(row -> contents.rows.put(row.partition(), row));
    changes.updated().forEach(row -> contents.rows.put(row.partition(), row));
    changes.removed().forEach(contents.rows::remove);
    if (!changes.inserted().isEmpty() || !changes.removed().isEmpty()) {
      contents.sortedKeys = null;
    }
    changes.emitted().forEach(outgoing -> contents.outbox.add(outgoing.event()));
    changes.unparked().forEach(contents.parked::remove);
    changes.parked().forEach(event -> contents.parked.put(event.number(), event));
    contents.generation = generation.with(changes.ledger());
    return contents.generation;
  }

  @Override
  public synchronized List<StateRow> load(Generation generation, List<String> partitions) {
    return partitions.stream()
        .map(contents(generation).rows::get)
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public synchronized List<StateRow> page(
      Generation generation, @Nullable String after, int limit) {
    Contents contents = contents(generation);
    if (contents.sortedKeys == null) {
      contents.sortedKeys = StoredText.sorted(contents.rows.keySet());
    }
    List<String> keys = contents.sortedKeys;
    int from =
        after == null ? 0 : Math.abs(Collections.binarySearch(keys, after, StoredText.ORDER) + 1);
    return load(generation, slice(keys, from, limit));
  }

  @Override
  public synchronized long countRows(Generation generation) {
    return contents(generation).rows.size();
  }

  @Override
  public synchronized List<EmittedEvent> emitted(Generation generation, long from, int limit) {
    return slice(contents(generation).outbox, from, limit);
  }

  @Override
  public synchronized List<ParkedEvent> parked(
      Generation generation, @Nullable String partition, long from, int limit) {
    return contents(generation).parked.tailMap(from).values().stream()
        .filter(event -> partition == null || event.partition().equals(partition))
        .limit(limit)
        .toList();
  }

  @Override
  public synchronized Map<String, Long> parkedPartitions(Generation generation) {
    return contents(generation).parked.values().stream()
        .collect(Collectors.groupingBy(ParkedEvent::partition, Collectors.counting()));
  }

  private static <T> List<T> slice(List<T> all, long from, int limit) {
    return List.copyOf(
        all.subList((int) Math.min(from, all.size()), (int) Math.min(from + limit, all.size())));
  }

  private Contents contents(Generation generation) {
    Contents contents = generations.get(generation.id());
    if (contents == null) {
      throw new ConflictException();
    }
    return contents;
  }

  private Contents unchanged(Generation generation) {
    if (!isUnchanged(generation)) {
      throw new ConflictException();
    }
    return contents(generation);
  }

  @Override
  public void close() {}
}
