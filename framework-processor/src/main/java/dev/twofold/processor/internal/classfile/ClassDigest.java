package dev.twofold.processor.internal.classfile;

import com.google.common.hash.Hashing;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Digests a class's code, without its line numbers. */
public final class ClassDigest {
  private ClassDigest() {}

  /** Digests a class file, which it may change. */
  public static String of(byte[] classFile) {
    return ofOpened(ClassPath.reader(classFile));
  }

  /** Digests a class that {@link ClassPath} has opened. */
  public static String ofOpened(ClassReader reader) {
    ClassWriter stripped = new ClassWriter(0);
    reader.accept(stripped, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return Hashing.sha256().hashBytes(stripped.toByteArray()).toString();
  }
}
