package dev.kith.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** The rules between modules and packages. They are here because this module sees all others. */
class ArchitectureTest {
  private static final JavaClasses KITH =
      new ClassFileImporter()
          // DoNotIncludeTests does not recognize the output directory of -Dquick.
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("dev.kith");
  private static final DescribedPredicate<JavaClass> PUBLIC_API =
      resideInAnyPackage("dev.kith", "dev.kith.api", "dev.kith.storage.api");

  private static DescribedPredicate<JavaClass> kithOutside(String packages) {
    return resideInAPackage("dev.kith..").and(not(resideInAPackage(packages)));
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(KITH);
  }

  @Test
  void storageAndModelsStandAlone() {
    for (String module : new String[] {"dev.kith.storage..", "dev.kith.models.."}) {
      noClasses()
          .that()
          .resideInAPackage(module)
          .should()
          .dependOnClassesThat(kithOutside(module))
          .check(KITH);
    }
  }

  @Test
  void theCommandLineUsesOnlyThePublicApi() {
    noClasses()
        .that()
        .resideInAPackage("dev.kith.cli..")
        .should()
        .dependOnClassesThat(kithOutside("dev.kith.cli..").and(not(PUBLIC_API)))
        .check(KITH);
  }

  @Test
  void thePublicApiShowsNoInternalType() {
    DescribedPredicate<JavaClass> internal = resideInAPackage("dev.kith..").and(not(PUBLIC_API));
    noMethods()
        .that()
        .arePublic()
        .and()
        .areDeclaredInClassesThat(PUBLIC_API)
        .should()
        .haveRawReturnType(internal)
        .orShould()
        .haveRawParameterTypes(DescribedPredicate.anyElementThat(internal))
        .check(KITH);
  }
}
