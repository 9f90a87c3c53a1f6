package dev.twofold.runtime.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.runtime.internal.store.Stalls;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Optional;

/** Notes in files beside a SQLite database, whose one write lock a stuck handler may hold. */
record StallFiles(String database) implements Stalls {
  @Override
  public void post(String projection, String note) {
    Path draft = Path.of(file(projection) + "~");
    try {
      Files.write(draft, note.getBytes(UTF_8));
      Files.move(draft, file(projection), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new TwofoldException("Cannot write " + file(projection) + ": " + e, e);
    }
  }

  @Override
  public void withdraw(String projection) {
    try {
      Files.deleteIfExists(file(projection));
    } catch (IOException e) {
      throw new TwofoldException("Cannot delete " + file(projection) + ": " + e, e);
    }
  }

  @Override
  public Optional<String> read(String projection) {
    Path file = file(projection);
    try {
      Instant lapses = Files.getLastModifiedTime(file).toInstant().plus(LIFETIME);
      return lapses.isAfter(Instant.now()) ? Optional.of(Files.readString(file)) : Optional.empty();
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw new TwofoldException("Cannot read " + file + ": " + e, e);
    }
  }

  private Path file(String projection) {
    return Path.of(database + "-stuck-" + URLEncoder.encode(projection, UTF_8));
  }
}
