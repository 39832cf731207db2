package litmus.internal.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.session.Completeness;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Part.Kind;
import litmus.result.Location;
import org.junit.jupiter.api.Test;

class SplitterTest {
    private static final List<String> TRAPS = List.of(
            "\"}\"",
            "\"\\\"{\"",
            "'}'",
            "'\\''",
            "'\"'",
            "\"\\\\\"",
            "\"// ;\"",
            "\"/*\"",
            "/* } ; \" */ 1",
            "// } ' \n 2",
            "\"\"\"\n%s }\n!done \\\"\"\" \"\"\"",
            "a < b",
            "Map.<A, B<C>>of()",
            "new int[] {1, 2}",
            "x -> { return; }",
            "7\n %step",
            "y\n != z",
            "new Object() { int f; }");
    private static final Map<String, Kind> FORMS = new TreeMap<>(Map.ofEntries(
            Map.entry("Map<String, List<int[]>> v = #, w = #;", Kind.VARIABLE),
            Map.entry("final a.b.C[] v = f(#);", Kind.VARIABLE),
            Map.entry("@Deprecated(since = #) static <T extends A & B> T m(T t) throws E { g(#); }", Kind.METHOD),
            Map.entry("non-sealed class K<T> extends L { Object f = #; }", Kind.TYPE),
            Map.entry("record R(int a) { R { g(#); } }", Kind.TYPE),
            Map.entry("@interface N { }", Kind.TYPE),
            Map.entry("if (#) g(#); else if (#) { } else for (;;) g(#);", Kind.STATEMENT),
            Map.entry("try (var r = #) { } catch (A | B e) { g(#); } finally { }", Kind.STATEMENT),
            Map.entry("do g(#); while (#);", Kind.STATEMENT),
            Map.entry("v = #;", Kind.EXPRESSION),
            Map.entry("record.add(#);", Kind.EXPRESSION),
            Map.entry("i < j == #;", Kind.EXPRESSION),
            Map.entry("import static a.B.*;", Kind.IMPORT),
            Map.entry("TEST_CASE(\"{\") { SECTION(\")\") { CHECK(#); } }", Kind.TEST),
            Map.entry("\n!echo don't } \"\n", Kind.MAGIC),
            Map.entry("\n  %maven a:b:[1,2)\n", Kind.MAGIC)));

    @Test
    void isNeverFooledByBracesQuotesTextBlocksCommentsOrGenerics() {
        Random random = new Random(22);
        List<String> forms = List.copyOf(FORMS.keySet());
        for (int cell = 0; cell < 500; cell++) {
            StringBuilder text = new StringBuilder();
            List<String> expected = new ArrayList<>();
            for (int part = random.nextInt(8); part >= 0; part--) {
                String form = forms.get(random.nextInt(forms.size()));
                String code = Pattern.compile("#")
                        .matcher(form)
                        .replaceAll(hole -> Matcher.quoteReplacement(TRAPS.get(random.nextInt(TRAPS.size()))));
                expected.add(FORMS.get(form) + "@" + (text.length() + code.indexOf(code.strip())));
                text.append(code)
                        .append(List.of("", " ", "\n", " // }\n", "/* { */", ";")
                                .get(random.nextInt(6)));
            }
            assertThat(split(text.toString()))
                    .as("%s", text)
                    .extracting(part -> part.kind() + "@" + part.first().start())
                    .containsExactlyElementsOf(expected);
        }
    }

    @Test
    void anyTextGivesPartsOrAPlacedFault() {
        Random random = new Random(23);
        List<String> pieces = List.of(
                "(",
                ")",
                "{",
                "}",
                "[",
                "]",
                "<",
                ">",
                "\"",
                "'",
                "\n",
                ";",
                ",",
                "%",
                "!",
                "@",
                "=",
                ".",
                ":",
                " a ",
                " int ",
                " class ",
                " if ",
                " else ",
                " do ",
                " try ",
                " import ",
                " TEST_CASE",
                "\\");
        for (int cell = 0; cell < 20_000; cell++) {
            String text = Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
                    .limit(random.nextInt(9))
                    .collect(joining());
            try {
                assertThat(split(text))
                        .allSatisfy(part -> assertThat(part.last().end()).isLessThanOrEqualTo(text.length()));
            } catch (SourceFault fault) {
                assertThat(fault.in(new Source(text, Location.inCell(1, 1)))
                                .span()
                                .start())
                        .as(text)
                        .isBetween(0, text.length());
            }
        }
    }

    @Test
    void aNegationIsNotAShellLine() {
        assertThat(split("!isLeap(1);\n!list.isEmpty();\n!(a && b);\n!known;\nboolean own;\n!own;\n!ls -l\n!./run.sh"))
                .extracting(Part::kind)
                .containsExactly(
                        Kind.EXPRESSION,
                        Kind.EXPRESSION,
                        Kind.EXPRESSION,
                        Kind.EXPRESSION,
                        Kind.VARIABLE,
                        Kind.EXPRESSION,
                        Kind.MAGIC,
                        Kind.MAGIC);
    }

    @Test
    void commentsMayStandBeforeACellMagic() {
        MagicCall call = split("\uFEFF\r\n// why\r\n%%tspec --keep \r\n$ echo '\r\n")
                .get(0)
                .magic()
                .orElseThrow();
        assertThat(call).isEqualTo(new MagicCall("%%tspec", "--keep", "$ echo '\n", Location.inCell(1, 3)));
    }

    @Test
    void aPromptReadsOnWhileTextIsUnfinished() {
        for (String text : List.of(
                "void f() {",
                "int n =",
                "1 +",
                "if (a)",
                "TEST_CASE(\"t\")",
                "\"\"\"\nabc",
                "try { }",
                "class A",
                "%%test\nTEST_CASE(\"t\") {\n",
                "%%test\nCHECK(true);")) {
            assertThat(CompletenessCheck.of(text, name -> false)).as(text).isEqualTo(Completeness.INCOMPLETE);
        }
        for (String text : List.of(
                "",
                "n++",
                "int n = 1",
                "import java.util.*",
                "TEST_CASE(\"t\") { }",
                "%tests",
                "%%test\nCHECK(true);\n")) {
            assertThat(CompletenessCheck.of(text, name -> false)).as(text).isEqualTo(Completeness.COMPLETE);
        }
        assertThat(CompletenessCheck.of("f())", name -> false)).isEqualTo(Completeness.INVALID);
    }

    private static List<Part> split(String text) {
        return Splitter.split(new Source(text, Location.inCell(1, 1)), "known"::equals);
    }
}
