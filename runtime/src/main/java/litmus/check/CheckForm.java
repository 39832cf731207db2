package litmus.check;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One of the checks, as the plugin and the probe both understand it.
 *
 * @param method the method of {@link LitmusProbe} that takes the check's arguments
 * @param parameters the right form's arguments, for messages
 * @param endsTest whether a failure ends the test, as with {@code REQUIRE}
 */
public record CheckForm(String name, String method, List<String> parameters, boolean endsTest) {
    private static final Map<String, CheckForm> ALL = new LinkedHashMap<>();

    static {
        for (String verb : List.of("CHECK", "REQUIRE")) {
            boolean ends = verb.equals("REQUIRE");
            for (String prefix : List.of("", "CONSTEVAL_", "CONSTEXPR_")) {
                add(prefix + verb, "isTrue", ends, "condition");
                add(prefix + verb + "_FALSE", "isFalse", ends, "condition");
                add(prefix + verb + "_THAT", "that", ends, "value", "matcher");
            }
            add(verb + "_CODE", "code", ends, "\"name\"", "rule");
            add(verb + "_NOTHROW", "expecting", ends, "expression");
            add(verb + "_THROWS_AS", "expecting", ends, "expression", "ExceptionType");
            add(verb + "_THROWS_MATCHES", "expecting", ends, "expression", "ExceptionType", "matcher");
        }
        add("ctest_assert", "isTrue", true, "condition");
        add("EXO_ASSERT", "isTrue", true, "condition");
        add("EXO_ASSERT_EQ_INT", "equalInts", true, "a", "b");
        add("EXO_ASSERT_NE_INT", "unequalInts", true, "a", "b");
        add("EXO_ASSERT_EQ_UINT", "equalUnsigned", true, "a", "b");
        add("EXO_ASSERT_NE_UINT", "unequalUnsigned", true, "a", "b");
        add("EXO_ASSERT_EQ_PTR", "same", true, "a", "b");
        add("EXO_ASSERT_NE_PTR", "notSame", true, "a", "b");
        add("EXO_ASSERT_NULL", "isNull", true, "value");
        add("EXO_ASSERT_NOT_NULL", "notNull", true, "value");
        add("EXO_ASSERT_STR_EQ", "equalStrings", true, "a", "b");
        add("EXO_ASSERT_STR_NE", "unequalStrings", true, "a", "b");
        add("EXO_ASSERT_MEM_EQ", "equalBytes", true, "a", "b", "length");
    }

    private static void add(String name, String method, boolean endsTest, String... parameters) {
        ALL.put(name, new CheckForm(name, method, List.of(parameters), endsTest));
    }

    public static Optional<CheckForm> named(String name) {
        return Optional.ofNullable(ALL.get(name));
    }

    public static Set<String> names() {
        return Collections.unmodifiableSet(ALL.keySet());
    }

    /** Whether the first argument is code that is run for what it throws. */
    public boolean watchesExceptions() {
        return method.equals("expecting");
    }

    /** Whether its first argument is the name of the code that it judges. */
    public boolean judgesCode() {
        return method.equals("code");
    }

    public boolean needsConstant() {
        return name.startsWith("CONST");
    }

    public String usage() {
        return name + "(" + String.join(", ", parameters) + ")";
    }
}
