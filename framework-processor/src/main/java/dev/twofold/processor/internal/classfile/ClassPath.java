package dev.twofold.processor.internal.classfile;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;
import org.objectweb.asm.ClassReader;

/** The class files on the compiler's class path and module path. */
public final class ClassPath {
  private static final int MAJOR_VERSION_OFFSET = 7;
  private static final byte JAVA_17 = 61;
  private static final List<StandardLocation> PLACES_OF_MODULES =
      List.of(
          StandardLocation.MODULE_PATH,
          StandardLocation.PATCH_MODULE_PATH,
          StandardLocation.CLASS_OUTPUT);

  private final Filer filer;
  private final Elements elements;

  public ClassPath(ProcessingEnvironment environment) {
    this.filer = environment.getFiler();
    this.elements = environment.getElementUtils();
  }

  /** Opens a class, named with slashes. The JDK's own classes are not found. */
  public Optional<ClassReader> open(String internalName) {
    String file = internalName + ".class";
    return read(StandardLocation.CLASS_PATH, "", file)
        .or(() -> readFromModules(file))
        .map(ClassPath::reader);
  }

  static ClassReader reader(byte[] classFile) {
    // The release that a class is compiled for is no part of its logic.
    classFile[MAJOR_VERSION_OFFSET] = JAVA_17;
    return new ClassReader(classFile);
  }

  private Optional<byte[]> readFromModules(String file) {
    String packageName = file.substring(0, Math.max(0, file.lastIndexOf('/'))).replace('/', '.');
    return elements.getAllPackageElements(packageName).stream()
        .flatMap(found -> Stream.ofNullable(elements.getModuleOf(found)))
        .filter(module -> !module.isUnnamed())
        .map(module -> module.getQualifiedName() + "/")
        .flatMap(module ->
            PLACES_OF_MODULES.stream().flatMap(place -> read(place, module, file).stream()))
        .findFirst();
  }

  private Optional<byte[]> read(StandardLocation place, String module, String file) {
    try (InputStream in = filer.getResource(place, module, file).openInputStream()) {
      return Optional.of(in.readAllBytes());
    } catch (IOException | RuntimeException absent) {
      // A filer cannot be asked what it has, and fails unchecked for a module that is elsewhere.
      return Optional.empty();
    }
  }
}
