package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writers' leases for a SQLite file: one locked byte for each generation, in a file beside it. */
final class FileLocks {
  private final String database;
  private final Set<Long> held = new HashSet<>();
  private @Nullable FileChannel channel;

  /** Takes the database's path, which is empty for one in memory. */
  FileLocks(String database) {
    this.database = database;
  }

  synchronized Store.@Nullable Lease tryLease(long generation) {
    if (held.contains(generation)) {
      return null;
    }
    try {
      FileLock lock = database.isEmpty() ? null : channel().tryLock(generation, 1, false);
      if (lock == null && !database.isEmpty()) {
        return null;
      }
      held.add(generation);
      return () -> release(generation, lock);
    } catch (OverlappingFileLockException heldInThisProcess) {
      return null;
    } catch (IOException e) {
      throw new TwofoldException("Cannot lock " + database + "-lock: " + e, e);
    }
  }

  private FileChannel channel() throws IOException {
    if (channel == null || !channel.isOpen()) {
      channel =
          FileChannel.open(
              Path.of(database + "-lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }
    return channel;
  }

  private synchronized void release(long generation, @Nullable FileLock lock) {
    held.remove(generation);
    try {
      if (lock != null && lock.isValid()) {
        lock.release();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
