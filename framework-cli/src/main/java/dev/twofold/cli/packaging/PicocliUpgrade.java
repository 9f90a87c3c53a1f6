package dev.twofold.cli.packaging;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Rewrites picocli's classes for Java 8. They come compiled for Java 5, and Java 25 leaves such
 * classes out of the launcher's cache, which makes a short run about a sixth longer.
 */
public final class PicocliUpgrade {
  private PicocliUpgrade() {}

  /** Takes the jar, and changes it in place. */
  public static void main(String[] arguments) throws IOException {
    ClassFile format =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(CommandLine.class.getClassLoader())));
    ClassFileVersion java8 = ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0);
    ClassTransform upgrade =
        ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((type, part) -> type.with(part instanceof ClassFileVersion ? java8 : part));
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> files = Files.list(jar.getPath("picocli"))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
        Files.write(file, format.transformClass(format.parse(file), upgrade));
      }
    }
  }
}
