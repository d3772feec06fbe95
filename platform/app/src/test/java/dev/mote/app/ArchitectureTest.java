package dev.mote.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may depend on whom. These rules keep the engine embeddable without JavaScript. */
class ArchitectureTest {
  private static final JavaClasses MOTE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.mote");

  @ParameterizedTest
  @CsvSource({
    "api, ''",
    "kernel, dev.mote.api jdk.incubator.vector com.sun.management",
    "core, dev.mote.api dev.mote.kernel jdk.incubator.vector dev.mote.shaded it.unimi.dsi",
    "cluster, dev.mote.api dev.mote.core dev.mote.kernel.call it.unimi.dsi",
    "render, dev.mote.api",
    "io, dev.mote.api dev.mote.render javax.imageio org.w3c.dom org.jcodec ch.randelshofer org.apache.commons.io",
    "viewer, dev.mote.api dev.mote.render io.javalin org.eclipse.jetty com.fasterxml.jackson",
    "script, dev.mote.api org.graalvm com.oracle org.apache.commons.io"
  })
  void aModuleUsesOnlyWhatItMay(String module, String others) {
    String own = "dev.mote." + module + "..";
    List<String> allowed = new ArrayList<>(List.of(own, "java..", "org.jspecify.."));
    if (!others.isEmpty()) {
      List.of(others.split(" ", -1)).forEach(other -> allowed.add(other + ".."));
    }
    classes()
        .that()
        .resideInAPackage(own)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(allowed.toArray(String[]::new))
        .check(MOTE);
  }

  @ParameterizedTest
  @CsvSource({
    "org.graalvm, script",
    "com.oracle, script",
    "org.jcodec, io",
    "io.javalin, viewer",
    "org.eclipse.jetty, viewer",
    "picocli, app",
    "org.pf4j, app",
    "org.jline, app",
    "dev.mote.app, app"
  })
  void aLibraryIsKnownToOneModule(String library, String module) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.mote." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(MOTE);
  }
}
