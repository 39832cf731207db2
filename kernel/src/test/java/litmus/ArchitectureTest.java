package litmus;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of docs/architecture.md. */
class ArchitectureTest {
    private static final List<String> MODULES =
            List.of("runtime", "engine", "formats", "magics", "export", "runner", "teaching", "kernel");
    static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.stream()
                    .map(module -> Path.of("..", module, "target", "classes"))
                    .toList());

    private static DescribedPredicate<JavaClass> in(String module) {
        return DescribedPredicate.describe(
                "in " + module,
                type -> type.getSource()
                        .filter(source -> source.getUri().toString().contains("/" + module + "/target/classes/"))
                        .isPresent());
    }

    @Test
    void everyModuleWasScanned() {
        assertThat(MODULES)
                .allSatisfy(module -> assertThat(CLASSES.that(in(module))).isNotEmpty());
    }

    @Test
    void modulesPointOneWay() {
        for (int i = 0; i < MODULES.size(); i++) {
            for (String later : MODULES.subList(i + 1, MODULES.size())) {
                noClasses()
                        .that(in(MODULES.get(i)))
                        .should()
                        .dependOnClassesThat(in(later))
                        .check(CLASSES);
            }
        }
    }

    @Test
    void noPackageIsSplitBetweenModules() {
        assertThat(MODULES.stream()
                        .flatMap(module -> CLASSES.that(in(module)).stream()
                                .map(JavaClass::getPackageName)
                                .distinct()))
                .doesNotHaveDuplicates();
    }

    @Test
    void packagesHaveNoCycles() {
        // A package of the API and its internal half count as one.
        SliceAssignment byPackage = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().startsWith("litmus")
                        ? SliceIdentifier.of(type.getPackageName().replace(".internal", ""))
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "packages";
            }
        };
        slices().assignedFrom(byPackage).should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void formatsKnowNothingOfSessions() {
        noClasses()
                .that(in("formats"))
                .should()
                .dependOnClassesThat(in("engine"))
                .check(CLASSES);
    }

    @Test
    void packagesAreNullMarkedAndNamedForTheirSubject() {
        assertThat(CLASSES.stream().map(JavaClass::getPackage).distinct()).allSatisfy(each -> {
            assertThat(each.isAnnotatedWith("org.jspecify.annotations.NullMarked"))
                    .as(each.getName())
                    .isTrue();
            assertThat(each.getRelativeName()).isNotIn("util", "utils", "impl");
        });
    }

    @Test
    void onlyThePluginUsesJavacInternals() {
        noClasses()
                .that()
                .resideOutsideOfPackage("litmus.internal.javac..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.sun.tools.javac..")
                .check(CLASSES);
    }

    /** Two packages work with the JUnit that the user brings. */
    @Test
    void theRuntimeUsesNoLibraryButTheDiff() {
        classes()
                .that(in("runtime"))
                .and()
                .resideOutsideOfPackages("litmus.junit", "litmus.platform")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "litmus..",
                        "java..",
                        "javax..",
                        "jdk..",
                        "com.sun..",
                        "sun.misc",
                        "org.jspecify..",
                        "com.github.difflib..")
                .check(CLASSES);
    }

    @Test
    void onlyTheKernelKnowsJupytersLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackage("litmus.internal.jupyter..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.github.spencerpark..", "org.zeromq..")
                .check(CLASSES);
    }

    /** Anything else that printed would end up in a report on stdout, or in a cell's output. */
    @Test
    void onlyTheOwnersOfTheStandardStreamsUseThem() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "litmus.internal.cli", "litmus.internal.worker..", "litmus..display", "litmus.internal.library")
                .and()
                // Under JUnit, a test's output belongs on stdout, where the build tool collects it.
                .resideOutsideOfPackages("litmus.junit", "litmus.bridge")
                .and()
                .haveNameNotMatching(
                        "litmus\\.(internal\\.jupyter\\.KernelLog|internal\\.run\\.StandardStreams|check\\.LitmusScope)(\\$.*)?")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .check(CLASSES);
    }

    @Test
    void eachClassNameIsUsedOnce() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"docs/architecture.md", "CONTRIBUTING.md"})
    void theGuidesNameOnlyClassesThatExist(String page) throws IOException {
        Set<String> known = new HashSet<>();
        for (String module : MODULES) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src"))) {
                files.forEach(file -> known.add(file.getFileName().toString().replace(".java", "")));
            }
        }
        assertThat(Pattern.compile("`([A-Z][a-z]+[A-Za-z]*)`")
                        .matcher(Files.readString(Path.of("..", page)))
                        .results()
                        .map(name -> name.group(1)))
                .isNotEmpty()
                .isSubsetOf(known);
    }
}
