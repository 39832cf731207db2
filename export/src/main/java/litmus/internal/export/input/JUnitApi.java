package litmus.internal.export.input;

import java.util.List;
import java.util.stream.Stream;

/** The names by which one kind of JUnit goes. JUnit 5 and 6 are both Jupiter. */
public enum JUnitApi {
    JUNIT_4("org.junit.", "Assert", "Assume", List.of("Before", "After", "BeforeClass", "AfterClass", "Ignore"), List.of("FixMethodOrder", "runners.MethodSorters")),
    JUPITER("org.junit.jupiter.api.", "Assertions", "Assumptions", List.of("BeforeEach", "AfterEach", "BeforeAll", "AfterAll", "Disabled"),
            List.of("DisplayName", "MethodOrderer", "Order", "Tag", "TestMethodOrder", "Timeout"));

    /** The annotations that both kinds have, each under a name of its own. */
    public enum Role { BEFORE_EACH, AFTER_EACH, BEFORE_ALL, AFTER_ALL, DISABLED }

    private final String prefix;
    private final String assertions;
    private final String assumptions;
    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> roles;
    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> others;

    JUnitApi(String prefix, String assertions, String assumptions, List<String> roles, List<String> others) {
        this.prefix = prefix;
        this.assertions = assertions;
        this.assumptions = assumptions;
        this.roles = roles;
        this.others = others;
    }

    public String assertions() {
        return prefix + assertions;
    }

    public String assumptions() {
        return prefix + assumptions;
    }

    public String simpleName(Role role) {
        return roles.get(role.ordinal());
    }

    public String fullName(String simpleName) {
        return prefix + simpleName;
    }

    /** The full names of the types that the head of a test class or of its methods may need. */
    public List<String> annotationTypes() {
        return Stream.of(List.of("Test"), roles, others).flatMap(List::stream).map(this::fullName).toList();
    }

    /** That of a test class or a test method, with a space after it. */
    public String access() {
        return this == JUNIT_4 ? "public " : "";
    }
}
