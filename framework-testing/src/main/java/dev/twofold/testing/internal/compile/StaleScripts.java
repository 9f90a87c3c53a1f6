package dev.twofold.testing.internal.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.twofold.processor.internal.classfile.ClassDigest;
import dev.twofold.runtime.model.TwofoldException;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;

/**
 * Refuses a script that was made from another version of a class in another module. A build tool
 * may see no need to compile the projection again, since no signature has changed.
 */
public final class StaleScripts {
  private StaleScripts() {}

  /** Throws if a projection's script is stale. */
  public static void check(ProjectionDefinition<?> projection) {
    Class<?> generated = projection.getClass();
    URL facts = generated.getResource(generated.getSimpleName() + ".facts");
    try {
      for (String line : facts == null ? List.<String>of() : Resources.readLines(facts, UTF_8)) {
        List<String> words = Splitter.on(' ').splitToList(line);
        if (words.getFirst().equals("compiled")
            && hasChanged(generated, words.get(1), words.get(2))) {
          throw new TwofoldException(
              ("%s has changed since %s was compiled, so its script and its fingerprint are stale. Compile it again."
                      + " For Gradle to do that, add: compileJava.inputs.files(configurations.compileClasspath)")
                  .formatted(words.get(1).replace('/', '.'), projection.name()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean hasChanged(Class<?> generated, String name, String digest)
      throws IOException {
    URL file = generated.getClassLoader().getResource(name + ".class");
    return file != null && !ClassDigest.of(Resources.toByteArray(file)).equals(digest);
  }
}
