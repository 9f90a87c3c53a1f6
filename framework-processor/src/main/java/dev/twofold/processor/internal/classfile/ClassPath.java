package dev.twofold.processor.internal.classfile;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;
import org.objectweb.asm.ClassReader;

/** The class files on the compiler's class path. */
public final class ClassPath {
  private static final int MAJOR_VERSION_OFFSET = 7;
  private static final byte JAVA_17 = 61;

  private final Filer filer;

  public ClassPath(Filer filer) {
    this.filer = filer;
  }

  /** Opens a class, named with slashes. The JDK's own classes and named modules' are not found. */
  public Optional<ClassReader> open(String internalName) {
    try (InputStream in =
        filer
            .getResource(StandardLocation.CLASS_PATH, "", internalName + ".class")
            .openInputStream()) {
      byte[] bytes = in.readAllBytes();
      // The release that a class is compiled for is no part of its logic.
      bytes[MAJOR_VERSION_OFFSET] = JAVA_17;
      return Optional.of(new ClassReader(bytes));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
