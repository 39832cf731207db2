package litmus.internal.repair;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.MethodTree;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.source.SyntaxTree;
import litmus.result.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxRepairTest {
    private static final String CODE = """
            class Bag<T> implements Iterable<T> {
                private static class Node<T> {
                    T value;
                    Node(T value) {
                        this.value = value;
                    }
                    String show() {
                        return "<" + value + '}';
                    }
                }
                private final int[] sizes = {1, 2};

                @Override
                public Iterator<T> iterator() {
                    return new Iterator<>() {
                        public boolean hasNext() { return false; }
                        public T next() { return null; }
                    };
                }

                <R> List<R> pop(int count) throws IOException, Error {
                    if (count < 0) {
                        throw new Error("none");
                    }
                    for (int at = 0; at < count; at++) {
                        sizes[0]--;
                    }
                    return List.of();
                }

                Bag() {
                    sizes[1] = Math.abs(3);
                }
            }
            enum Sign {
                PLUS {
                    int of(int n) {
                        return n;
                    }
                };
                abstract int of(int n);
            }
            int twice(int n) {
                return 2 * (n + 0);
            }
            var bag = new Bag<String>();
            int last(int n) {
                return n;
            }""";

    /** By each method and constructor that is not inside another, its code. */
    private static Map<String, List<String>> methods(String text) {
        Map<String, List<String>> methods = new TreeMap<>();
        for (Part part : Splitter.split(new Source(text, Location.UNKNOWN), name -> false)) {
            SyntaxTree syntax = SyntaxTree.of(part);
            assertThat(syntax.firstError((problem, message) -> problem))
                    .as(text)
                    .isEmpty();
            syntax.all(MethodTree.class).stream()
                    .filter(method -> !method.getName().toString().matches("hasNext|next"))
                    .forEach(method -> methods.put(
                            method.getName() + " at line "
                                    + part.source().locate(syntax.start(method)).line(),
                            syntax.code(method).spelling()));
        }
        return methods;
    }

    private static void assertCostsAtMostOneMethod(String whole, String damaged) {
        BrokenCode broken = new BrokenCode();
        String repaired = SyntaxRepair.of(damaged, Location.inCell(1, 1), broken);

        assertThat(broken.errors()).as(damaged).isNotEmpty();
        assertThat(repaired.split("\n", -1)).as(repaired).hasSameSizeAs(damaged.split("\n", -1));
        Map<String, List<String>> changed = methods(whole);
        changed.entrySet().removeAll(methods(repaired).entrySet());
        assertThat(changed).as(damaged + "\nbecame\n" + repaired).hasSizeLessThan(2);
    }

    @Test
    void anySignThatIsMissingCostsAtMostOneMethod() {
        assertThat(Pattern.compile("[;)\"]|(?<!PLUS )[{}](?!')").matcher(CODE).results())
                .allSatisfy(sign ->
                        assertCostsAtMostOneMethod(CODE, CODE.substring(0, sign.start()) + CODE.substring(sign.end())));
    }

    @Test
    void anyBracketThatIsDoubledCostsAtMostOneMethod() {
        assertThat(Pattern.compile("[()]|[{}](?!')").matcher(CODE).results())
                .allSatisfy(sign ->
                        assertCostsAtMostOneMethod(CODE, CODE.substring(0, sign.end()) + CODE.substring(sign.start())));
    }

    @Test
    void aMethodInsideAMethodCostsOnlyTheOuterOne() {
        assertCostsAtMostOneMethod(CODE, CODE.replace("if (count < 0) {", "int half(int n) {"));
    }

    @Test
    void eachOfSeveralErrorsIsReportedAtItsLine() {
        BrokenCode broken = new BrokenCode();
        String damaged = CODE.replace("= value;", "= value")
                .replace("\"none\"", "\"none")
                .replace("(n + 0)", "(n + 0");

        String repaired = SyntaxRepair.of(damaged, Location.inFile("Bag.java", 1), broken);

        assertThat(broken.errors())
                .extracting(error -> error.location().toString())
                .containsExactly("Bag.java, line 5", "Bag.java, line 23", "Bag.java, line 44");
        assertThat(methods(repaired)).hasSameSizeAs(methods(CODE));
    }

    @Test
    void anyDamageIsRepairedOrReportedAndKeepsTheLines() {
        Random random = new Random(7);
        List<String> signs =
                List.of("{", "}", "(", ")", ";", "\"", "'", "/*", "class ", "=", "<", "@", "enum E", "static ", "\n");
        for (int round = 0; round < Integer.getInteger("litmus.seeds", 2) * 100; round++) {
            StringBuilder text =
                    new StringBuilder(round % 2 == 0 ? CODE : CODE.replaceAll("\n *", round % 4 == 1 ? "\n" : " "));
            for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
                int at = random.nextInt(text.length() + 1);
                text.replace(
                        at,
                        at + random.nextInt(random.nextInt(8) == 0 ? 900 : 4),
                        signs.get(random.nextInt(signs.size())));
            }
            String repaired = SyntaxRepair.of(text.toString(), Location.inCell(1, 1), new BrokenCode());
            assertThat(repaired.split("\n", -1))
                    .as(text.toString())
                    .hasSameSizeAs(text.toString().split("\n", -1));
        }
    }

    @Test
    void textThatWouldTakeTooLongIsOnlyReported() {
        String text = "void f() {\n" + "final\n".repeat(100_000);
        BrokenCode broken = new BrokenCode();
        assertThat(SyntaxRepair.of(text, Location.inCell(1, 1), broken)).isEqualTo(text);
        assertThat(broken.errors()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CODE,
                "%%bash\necho 'it (",
                "!echo it's\nvar n = 1;\nn + 1",
                "%%test \"t\"\nCHECK(1 ==",
                "%%test\nTEST_CASE(\"t\") { int n = ; }",
                "void check() { SECTION(\"a\") { CHECK_THROWS_AS(Integer.parseInt(\"\"), Exception.class); } }"
            })
    void whatParsesOrNeverRunsIsLeftAlone(String text) {
        BrokenCode broken = new BrokenCode();
        assertThat(SyntaxRepair.of(text, Location.inCell(1, 1), broken)).isSameAs(text);
        assertThat(broken.errors()).isEmpty();
    }
}
