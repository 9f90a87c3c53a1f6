package dev.twofold.docs;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks what the page on the architecture says about dependencies. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location ->
              Stream.of("/shaded/", "/test-classes/", "-tests.jar").noneMatch(location::contains))
          .importPackages("dev.twofold");

  @Test
  void dependenciesBetweenPackagesPointOneWay() {
    slices().matching("dev.twofold.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theJavaScriptPrinterKnowsNoJava() {
    noClasses()
        .that()
        .resideInAPackage("..script.js")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..script.tree", "com.sun.source..", "javax.lang.model..")
        .check(CLASSES);
  }

  @Test
  void theReplayKnowsNoParticularSourceOrDatabase() {
    noClasses()
        .that()
        .resideInAPackage("..runtime.internal.replay")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.kurrent", "..internal.file", "..internal.sql")
        .check(CLASSES);
  }
}
