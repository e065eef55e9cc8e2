package kachime.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Imports follow the arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("kachime");

    /** A package may use only those before it. "api" is the package {@code kachime} itself. */
    private static final String ORDER = "arithmetic answer base text value tree random model interpret syntax check"
            + " flow jvm explore simulate solve equilibrium best strategy formula engine api render web cli";

    private static final String OUTSIDE_THE_CORE = "render web cli bench";

    @Test
    void importsPointOneWay() {
        List<String> order = List.of(ORDER.split(" "));
        classes().should().resideInAnyPackage(packages(ORDER + " bench")).check(CODE);
        for (int i = 0; i + 1 < order.size(); i++) {
            forbid(order.get(i), String.join(" ", order.subList(i + 1, order.size())));
        }
    }

    @Test
    void solversKnowNothingOfTheTextOrItsCompilation() {
        forbid("solve equilibrium best formula", "text interpret syntax check flow jvm explore simulate");
    }

    @Test
    void theCompilerSeesOnlyTheCheckedTree() {
        forbid("flow jvm explore simulate", "syntax check");
    }

    /** They also share the core's reader of numbers and text, so that options and games read alike. */
    @Test
    void theFrontEndsAskThroughThePublicApi() {
        forbid(OUTSIDE_THE_CORE, "arithmetic base " + ORDER.substring(ORDER.indexOf("value"), ORDER.indexOf(" api")));
    }

    @Test
    void theCorePrintsNothingAndNeverExits() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(OUTSIDE_THE_CORE))
                .should(ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CODE);
    }

    private static void forbid(String users, String used) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(used))
                .check(CODE);
    }

    private static String[] packages(String names) {
        return Arrays.stream(names.split(" "))
                .map(name -> name.equals("api") ? "kachime" : "kachime." + name + "..")
                .toArray(String[]::new);
    }
}
