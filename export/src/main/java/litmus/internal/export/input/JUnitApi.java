package litmus.internal.export.input;

import java.util.List;
import java.util.stream.Stream;

/** The names by which one kind of JUnit goes. JUnit 5 and 6 are both Jupiter. */
public enum JUnitApi {
    JUNIT_4("org.junit.", "Assert", "Assume", "FixMethodOrder runners.MethodSorters"),
    JUPITER(
            "org.junit.jupiter.api.",
            "Assertions",
            "Assumptions",
            "DisplayName MethodOrderer Order Tag TestMethodOrder Timeout");

    /** The annotations that both kinds have, each under a name of its own. */
    public enum Role {
        BEFORE_EACH("Before", "BeforeEach"),
        AFTER_EACH("After", "AfterEach"),
        BEFORE_ALL("BeforeClass", "BeforeAll"),
        AFTER_ALL("AfterClass", "AfterAll"),
        DISABLED("Ignore", "Disabled");

        private final String inJUnit4;
        private final String inJupiter;

        Role(String inJUnit4, String inJupiter) {
            this.inJUnit4 = inJUnit4;
            this.inJupiter = inJupiter;
        }
    }

    private final String prefix;
    private final String assertions;
    private final String assumptions;

    private final String others;

    JUnitApi(String prefix, String assertions, String assumptions, String others) {
        this.prefix = prefix;
        this.assertions = assertions;
        this.assumptions = assumptions;

        this.others = others;
    }

    public String assertions() {
        return prefix + assertions;
    }

    public String assumptions() {
        return prefix + assumptions;
    }

    public String simpleName(Role role) {
        return this == JUNIT_4 ? role.inJUnit4 : role.inJupiter;
    }

    public String fullName(String simpleName) {
        return prefix + simpleName;
    }

    /** The full names of the types that the head of a test class or of its methods may need. */
    public List<String> annotationTypes() {
        return Stream.concat(
                        Stream.of(("Test " + others).split(" ")),
                        Stream.of(Role.values()).map(this::simpleName))
                .map(this::fullName)
                .toList();
    }

    /** That of a test class or a test method, with a space after it. */
    public String access() {
        return this == JUNIT_4 ? "public " : "";
    }
}
