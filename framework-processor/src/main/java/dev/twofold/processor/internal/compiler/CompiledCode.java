package dev.twofold.processor.internal.compiler;

import com.google.common.collect.Maps;
import dev.twofold.processor.internal.classfile.ClassDigest;
import dev.twofold.processor.internal.classfile.ClassPath;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.annotation.processing.ProcessingEnvironment;
import org.objectweb.asm.ClassReader;

/** Digests the classes that a projection uses from the class path, without their line numbers. */
final class CompiledCode {
  /** A new release of these does not change what a projection computes. */
  private static final Pattern INFRASTRUCTURE =
      Pattern.compile(
          "(dev/twofold/(annotations|runtime)|org/jdbi|org/slf4j|org/jspecify|com/fasterxml|lombok)/.*");

  /** A class's package, down to two levels: the classes that are taken to be one library. */
  private static final Pattern LIBRARY = Pattern.compile("^([^/]+/){0,2}");

  private static final int CLASS_CONSTANT = 7;

  private final ClassPath classPath;
  private final Map<String, String> digests = new TreeMap<>();
  private final Set<String> usedDirectly = new HashSet<>();

  CompiledCode(ProcessingEnvironment environment) {
    this.classPath = new ClassPath(environment);
  }

  /** Adds a class, and those of its library that it uses in turn. */
  void add(String binaryName) {
    Deque<String> waiting = new ArrayDeque<>(List.of(binaryName.replace('.', '/')));
    String library = library(waiting.element());
    usedDirectly.add(waiting.element());
    while (!waiting.isEmpty()) {
      String name = waiting.remove();
      if (library(name).equals(library)
          && !INFRASTRUCTURE.matcher(name).matches()
          && !digests.containsKey(name)) {
        digests.put(name, classPath.open(name).map(reader -> digest(reader, waiting)).orElse(""));
      }
    }
  }

  /** Returns the digests of the classes that were added, by their names with slashes. */
  Map<String, String> directDigests() {
    return Maps.filterEntries(
        digests, entry -> usedDirectly.contains(entry.getKey()) && !entry.getValue().isEmpty());
  }

  @Override
  public String toString() {
    return digests.toString();
  }

  private static String digest(ClassReader reader, Collection<String> used) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int i = 1; i < reader.getItemCount(); i++) {
      int offset = reader.getItem(i);
      if (offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT) {
        used.add(reader.readUTF8(offset, buffer));
      }
    }
    used.removeIf(other -> other.startsWith("["));
    return ClassDigest.ofOpened(reader);
  }

  private static String library(String name) {
    return LIBRARY.matcher(name).results().findFirst().orElseThrow().group();
  }
}
