package litmus.internal.language;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every word of the test language that is not a check. The checks are in {@link litmus.check.CheckForm}. */
public enum Construct {
    TEST_CASE(Kind.CASE, "(\"name\", \"[tags]\") { … }"),
    SCENARIO(Kind.CASE, "(\"name\", \"[tags]\") { … }", "Scenario: "),
    TEST_CASE_METHOD(Kind.CASE, "(Fixture, \"name\", \"[tags]\") { … }"),
    TEMPLATE_TEST_CASE(Kind.CASE, "(\"name\", \"[tags]\", int, String) { … }"),
    TEMPLATE_LIST_TEST_CASE(Kind.CASE, "(\"name\", \"[tags]\", Types) { … }"),
    TEMPLATE_TEST_CASE_METHOD(Kind.CASE, "(Fixture, \"name\", \"[tags]\", int, String) { … }"),
    TEMPLATE_LIST_TEST_CASE_METHOD(Kind.CASE, "(Fixture, \"name\", \"[tags]\", Types) { … }"),
    EXO_TEST(Kind.EXO_TEST, "(name, { return true; });"),
    EXO_TEST_DISABLED(Kind.EXO_TEST, "(name, { return true; });"),
    EXO_SETUP(Kind.HOOK, "({ return true; });"),
    EXO_TEARDOWN(Kind.HOOK, "({ return true; });"),
    CTEST_TEST_IS(
            Kind.CTEST, "(CTEST_TEST_NAME(\"name\") CTEST_TEST_FUNC(method) CTEST_TEST_ARG(value) CTEST_TEST_LVL(5));"),
    TYPE_LIST(Kind.DECLARATION, "(Types, int, String);"),
    REGISTER_REPORTER(Kind.DECLARATION, "(\"name\", ReporterType);"),

    SECTION(Kind.SECTION, "(\"text\") { … }"),
    GIVEN(Kind.SECTION, "(\"text\") { … }", "Given: "),
    WHEN(Kind.SECTION, "(\"text\") { … }", "When: "),
    THEN(Kind.SECTION, "(\"text\") { … }", "Then: "),
    AND_GIVEN(Kind.SECTION, "(\"text\") { … }", "And given: "),
    AND_WHEN(Kind.SECTION, "(\"text\") { … }", "And when: "),
    AND_THEN(Kind.SECTION, "(\"text\") { … }", "And then: "),
    WITH_INPUT(Kind.INPUT, "(\"text\") { … }"),
    CHECK_OUTPUT(Kind.OUTPUT, "(\"text\", { … });"),
    REQUIRE_OUTPUT(Kind.OUTPUT, "(\"text\", { … });"),
    FOR_ALL(Kind.PROPERTY, "(int n, List<String> words) { … }"),
    CHECK_COMPILES(Kind.COMPILE_CHECK, "({ int n = 1; });"),
    CHECK_NOT_COMPILES(Kind.COMPILE_CHECK, "({ int n = 1; });"),

    REQUIRE_COMPILES(Kind.COMPILE_CHECK, "({ int n = 1; });"),
    REQUIRE_NOT_COMPILES(Kind.COMPILE_CHECK, "({ int n = 1; });"),
    CAPTURE(Kind.CAPTURE),
    INFO(Kind.CAPTURE),
    GENERATE(Kind.GENERATOR),
    GENERATE_FROM(Kind.GENERATOR),
    DRAW(Kind.DRAW),
    ASSUME(Kind.CALL),
    FAIL(Kind.CALL),
    FAIL_CHECK(Kind.CALL),
    SKIP(Kind.CALL),
    SKIP_CHECK(Kind.CALL),
    SUCCEED(Kind.CALL),
    HINT(Kind.CALL),
    EXO_FAIL(Kind.CALL),
    EXO_SKIP(Kind.CALL),
    /** Only generated code has it. */
    EXO_RESULT(Kind.CALL);

    /** How a construct is read. */
    public enum Kind {
        /** A test whose block follows its parentheses. */
        CASE,
        EXO_TEST,
        /** What runs before or after the tests of its cell. */
        HOOK,
        CTEST,
        /** Something else that stands at the top level of a cell. */
        DECLARATION,
        SECTION,
        INPUT,
        OUTPUT,
        PROPERTY,
        DRAW,
        COMPILE_CHECK,
        /** A statement that holds for the rest of its block. */
        CAPTURE,
        GENERATOR,
        /** A plain call of the method in {@code Litmus} that has its name. */
        CALL
    }

    private static final Map<String, Construct> BY_NAME =
            Arrays.stream(values()).collect(toUnmodifiableMap(Construct::name, each -> each));

    private final Kind kind;
    private final String form;
    private final String prefix;

    Construct(Kind kind) {
        this(kind, "(…)");
    }

    Construct(Kind kind, String form) {
        this(kind, form, "");
    }

    Construct(Kind kind, String form, String prefix) {
        this.kind = kind;
        this.form = form;
        this.prefix = prefix;
    }

    public static Optional<Construct> named(String word) {
        return Optional.ofNullable(BY_NAME.get(word));
    }

    /** Whether the word names a construct of one of these kinds. */
    public static boolean is(String word, Kind... kinds) {
        Construct found = BY_NAME.get(word);
        return found != null && List.of(kinds).contains(found.kind);
    }

    public static boolean standsAtTopLevel(String word) {
        return is(word, Kind.CASE, Kind.EXO_TEST, Kind.HOOK, Kind.CTEST, Kind.DECLARATION);
    }

    /** A regular expression without groups, which matches the name of any construct of these kinds. */
    public static String pattern(Kind... kinds) {
        return Arrays.stream(values())
                .map(Construct::name)
                .filter(name -> is(name, kinds))
                .collect(joining("|", "(?:", ")"));
    }

    public Kind kind() {
        return kind;
    }

    /** How it is written, for messages. */
    public String usage() {
        return name() + form;
    }

    /** What results put before the name that the user gave, such as {@code Given: }. */
    public String prefix() {
        return prefix;
    }

    /** For an output or compile check, whether its failure ends the test. */
    public boolean endsTest() {
        return name().startsWith("REQUIRE");
    }

    public boolean takesFixture() {
        return form.startsWith("(Fixture");
    }

    /** Whether it ends in types, and declares a test for each. */
    public boolean takesTypes() {
        return kind == Kind.CASE && form.contains("int, String");
    }

    /** Whether it ends in the name of a {@code TYPE_LIST}, and declares a test for each of its types. */
    public boolean takesTypeList() {
        return kind == Kind.CASE && form.contains("Types");
    }
}
