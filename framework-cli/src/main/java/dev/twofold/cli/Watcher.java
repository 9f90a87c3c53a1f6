package dev.twofold.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Waits for files to change. It polls, since on macOS the JDK's own watcher takes seconds. */
final class Watcher {
  private static final long POLL_MILLIS = 60;

  /** Editors' swap files and a run's own output do not count. */
  private static final Pattern CODE = Pattern.compile(".*\\.(java|class|jar)");

  private final List<Path> roots;
  private Set<String> seen;

  /** Takes files, and directories of code. */
  Watcher(List<Path> roots) {
    this.roots = roots;
    seen = look();
  }

  /** Returns whether {@link #awaitChange} has a change to find. */
  boolean hasChanged() {
    return !look().equals(seen);
  }

  /** Returns true once files have changed and settled, or false if the thread is interrupted. */
  boolean awaitChange() {
    Set<String> start = seen;
    Set<String> before;
    try {
      do {
        Thread.sleep(POLL_MILLIS);
        before = seen;
        seen = look();
      } while (seen.equals(start) || !seen.equals(before));
      return true;
    } catch (InterruptedException stopped) {
      return false;
    }
  }

  private Set<String> look() {
    Set<String> stamps = new HashSet<>();
    for (Path root : roots) {
      try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : files.filter(it -> it.equals(root) || isCode(it)).toList()) {
          BasicFileAttributes about = Files.readAttributes(file, BasicFileAttributes.class);
          if (about.isRegularFile()) {
            stamps.add(file + " " + about.size() + " " + about.lastModifiedTime());
          }
        }
      } catch (IOException | UncheckedIOException vanished) {
        // An editor is replacing a file, or it is gone. Either is a change.
        stamps.add(root + " is unreadable");
      }
    }
    return stamps;
  }

  private static boolean isCode(Path file) {
    return CODE.matcher(file.toString()).matches();
  }
}
