package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;

/** Seeded properties of the check rewriter and of sections. */
class GeneratedProgramsTest {
    private static final String PRELUDE = """
            StringBuilder log = new StringBuilder();
            <T> T see(T value) { log.append(value).append(' '); return value; }
            int kind(char c) { return 1; } int kind(int i) { return 2; } int kind(long l) { return 3; } int kind(double d) { return 4; } int kind(Object o) { return 5; }
            int count(Object... all) { return all.length; }
            """;
    private static final String LOCALS =
            "log.setLength(0); int i = 3; byte b = 7; char c = 'a'; long l = 5; double d = 0.5; Integer big = 1000, none = null; boolean yes = true;"
                    + " String s = \"ab\"; Object o = s; int[] xs = {1, 2}; final int K = 2;";

    /** The ways to write a condition, a number and an object, with holes named by their first letters. */
    private static final Map<Character, List<String>> GRAMMAR = Map.of(
            'C',
                    List.of(
                            "yes",
                            "false",
                            "(#N == #N)",
                            "#N < #N",
                            "(#C && #C)",
                            "(#C || #C)",
                            "!(#C)",
                            "((#C) ^ (#C))",
                            "(#C ? #C : #C)",
                            "see(#C)",
                            "((Object) #O == (Object) #O)",
                            "Objects.equals(#O, #O)",
                            "#O.equals(#O)",
                            "((Object) #O instanceof String t$ && t$.length() > #N)",
                            "(yes = #C)",
                            "Stream.of(#O).anyMatch(v$ -> see(v$) != null)"),
            'N',
                    List.of(
                            "i",
                            "b",
                            "c",
                            "l",
                            "d",
                            "big",
                            "K",
                            "1",
                            "'x'",
                            "i++",
                            "--b",
                            "(i += #N)",
                            "(#N + #N)",
                            "(#N * #N)",
                            "(#N / #N)",
                            "-(#N)",
                            "(#C ? #N : #N)",
                            "(#C ? c : 0)",
                            "(#C ? none : K)",
                            "(int) (#N + 0)",
                            "(byte) (#N + 0)",
                            "(long) big",
                            "kind(#N)",
                            "kind(#O)",
                            "see(#N)",
                            "xs[kind(#N) % 3]",
                            "xs.length",
                            "count(#O, #N)",
                            "count(xs)",
                            "Math.max(#N, #N)",
                            "(switch (kind(#N)) { case 2 -> #N; default -> 0; })"),
            'O',
                    List.of(
                            "s",
                            "o",
                            "big",
                            "\"ab\"",
                            "(\"a\" + \"b\")",
                            "(s + #N)",
                            "(\"\" + #N + #N)",
                            "see(#O)",
                            "List.of(#N)",
                            "((Object) (#N))",
                            "(#C ? #O : #O)",
                            "new StringBuilder().append(#N).toString()",
                            "Optional.of(#O).get()",
                            "String.valueOf(#N)",
                            "#O.getClass()"));

    private int names;

    @Test
    void anExpressionHasTheSameValueAndEffectsInsideACheck() {
        Random random = new Random(20);
        List<String> expressions =
                Stream.generate(() -> expand('C', 4, random)).limit(150).toList();
        String state = "System.out.print(log + \" \" + i + \" \" + b + \" \" + yes);";
        StringBuilder cell = new StringBuilder();
        for (String expression : expressions) {
            cell.append(
                    "TEST_CASE(\"plain\") { %s boolean r = false; try { r = %s; } catch (RuntimeException e) { } %s if (!r) FAIL(); }\n"
                            .formatted(LOCALS, expression, state));
            cell.append("TEST_CASE(\"check\") { %s CHECK(%s); %s }\n".formatted(LOCALS, expression, state));
        }
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(PRELUDE).ok();
            SessionDriver.Ran ran = driver.run(cell.toString());
            assertThat(ran.rows()).as("%s", ran.error()).hasSize(2 * expressions.size());
            Iterator<Row> rows = ran.rows().iterator();
            Set<Status> seen = EnumSet.noneOf(Status.class);
            for (String expression : expressions) {
                TestResult plain = rows.next().result();
                TestResult checked = rows.next().result();
                assertThat(checked.status() + checked.output())
                        .as("%s %s", expression, checked.failures())
                        .isEqualTo(plain.status() + plain.output());
                assertThat(plain.status())
                        .as("%s %s", expression, plain.failures())
                        .isNotEqualTo(Status.ERROR);
                seen.add(plain.status());
            }
            assertThat(seen).containsExactly(Status.PASSED, Status.FAILED);
        }
    }

    @Test
    void aSectionTreeVisitsEachLeafOnceInOrder() {
        Random random = new Random(21);
        List<String> expected = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        for (int test = 0; test < 60; test++) {
            StringBuilder leaves = new StringBuilder();
            cell.append("TEST_CASE(\"tree\") { String path = \"\"; ")
                    .append(tree("", random, leaves))
                    .append(" System.out.println(path); }\n");
            expected.add(leaves.toString());
        }
        try (SessionDriver driver = new SessionDriver()) {
            assertThat(driver.run(cell.toString()).ok().rows())
                    .extracting(row -> row.result().output().replace("\r", ""))
                    .containsExactlyElementsOf(expected);
        }
    }

    private String expand(char kind, int depth, Random random) {
        List<String> forms = GRAMMAR.get(kind).stream()
                .filter(form -> depth > 0 ? depth < 3 || form.contains("#") : !form.contains("#"))
                .toList();
        String form = forms.get(random.nextInt(forms.size())).replace("$", String.valueOf(names++));
        return Pattern.compile("#(.)")
                .matcher(form)
                .replaceAll(hole -> expand(hole.group(1).charAt(0), depth - 1, random));
    }

    private static String tree(String path, Random random, StringBuilder leaves) {
        int children = path.length() >= 4 ? 0 : random.nextInt(4);
        if (children == 0) {
            leaves.append(path).append('\n');
        }
        StringBuilder code = new StringBuilder();
        for (int child = 0; child < children; child++) {
            code.append("SECTION(\"same\") { path += %d; %s} ".formatted(child, tree(path + child, random, leaves)));
        }
        return code.toString();
    }
}
