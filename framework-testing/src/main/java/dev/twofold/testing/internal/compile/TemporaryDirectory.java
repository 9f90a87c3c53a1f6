package dev.twofold.testing.internal.compile;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A directory that is deleted, with all that it holds, on closing. */
public final class TemporaryDirectory implements Closeable {
  private final Path path;

  /** Creates the directory. */
  public TemporaryDirectory() {
    try {
      path = Files.createTempDirectory("twofold-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns where the directory is. */
  public Path path() {
    return path;
  }

  @Override
  public void close() {
    try {
      // Only its owner can enter the directory, so nobody can swap a link in meanwhile.
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
