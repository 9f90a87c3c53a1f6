package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Changes;
import dev.twofold.runtime.internal.store.ConflictException;
import dev.twofold.runtime.internal.store.Generation;
import dev.twofold.runtime.internal.store.RejectedDataException;
import dev.twofold.runtime.model.ParkedEvent;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/**
 * A batch of one of several workers. It writes its rows beside the others' batches, and takes turns
 * with them only at its end, to add its offsets and counts to the generation's ledger.
 */
final class ClaimedTransaction extends SqlTransaction {
  private final String claim;
  private final int partitions;
  private final Map<String, Integer> remembered = new HashMap<>();

  ClaimedTransaction(
      SqlStore store, Database database, Generation generation, String claim, int partitions) {
    super(store, database, generation);
    this.claim = claim;
    this.partitions = partitions;
  }

  @Override
  public void remember(String partition, int origin) {
    remembered.put(partition, origin);
  }

  @Override
  boolean commitAtOnce(Changes changes) {
    return false;
  }

  @Override
  void fence(Handle sql) {
    database.dialect.label(sql, claim);
    if (ClaimTable.hold(sql, generation, claim) != partitions) {
      throw new ConflictException();
    }
  }

  @Override
  Generation write(Handle sql, Changes changes) throws SQLException {
    if (changes.emitted().stream().anyMatch(outgoing -> outgoing.event().isLink())) {
      throw new RejectedDataException("Kafka has no links. Call emit instead of linkTo.", null);
    }
    fence(sql);
    try {
      writeRows(sql, changes);
    } catch (SQLException e) {
      if (SqlFailures.isDuplicateKey(e)) {
        // Another worker has added the stream. Loading its row will show from which partition.
        throw new ConflictException();
      }
      throw e;
    }
    Generation stored = Catalog.lock(sql, generation);
    Origins.guard(sql, database.dialect, generation, changes.inserted(), remembered);
    Catalog.updateClaimed(
        sql, stored, stored.with(stored.ledger().plus(generation.ledger(), changes.ledger())));
    Outbox.add(sql, database.dialect, stored, changes.emitted());
    long shift = stored.ledger().parked() - generation.ledger().parked();
    ParkedEvents.add(
        sql,
        stored,
        changes.parked().stream()
            .map(e ->
                new ParkedEvent(
                    e.number() + shift, e.partition(), e.position(), e.event(), e.cause()))
            .toList());
    return generation.with(changes.ledger());
  }
}
