package litmus.internal.teaching;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static litmus.internal.teaching.FeedbackPages.feedback;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import litmus.internal.command.Folder;
import litmus.internal.file.Folders;
import litmus.internal.intake.Zips;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class GradeCommandTest {
    private static final String MASTER = """
            ```java
            interface Sized { default int none() { return 0; } }
            // BEGIN SOLUTION
            class Bag implements Sized { int size() { return 2; } String name() { return "é"; } }
            // END SOLUTION
            ```

            ```java
            %%test
            TEST_CASE("size") { CHECK(new Bag().size() == 2); }
            TEST_CASE("name", "[!points=2]") { CHECK(new Bag().name().equals("é")); }
            ```
            """;

    private Folder folder;

    @BeforeEach
    void open(@TempDir Path path) throws IOException {
        folder = new Folder(path);
        folder.write("bags.md", MASTER);
    }

    private Folder.Result grade(String... args) {
        return folder.execute(
                new CommandLine(new GradeCommand()),
                new StringWriter(),
                Stream.concat(Stream.of("@/bags.md", "--out", "@/out", "--no-sandbox"), Stream.of(args))
                        .toArray(String[]::new));
    }

    @Test
    void javaFilesWithPackagesAreGradedAndErrorsNameTheirLines() throws IOException {
        byte[] project = Zips.of(
                "p/src/shop/Bag.java", """
                \uFEFF// Mine.
                package shop;
                import static shop.tools.Numbers.*;
                import java.util.List;
                import shop.tools.Kind;
                public class Bag extends Container {
                    int size() { return twice(List.of(new Node().one()).get(0)) * new shop.tools.Node().unit(); }
                    String name() { Kind kind = new shop.tools.Big(); return switch (Numbers2.SIDE) { case LEFT -> letter(); }; }
                }
                class Numbers2 { enum Side { LEFT } static final Side SIDE = Side.LEFT; }""".replace("\n", "\r\n"),
                "p/src/shop/Container.java",
                        "package shop;\nabstract class Container { Bag next; String letter() { return \"é\"; } }"
                                .getBytes(ISO_8859_1),
                "p/src/shop/Node.java", "package shop;\nclass Node { int one() { return 1; } }",
                "p/src/shop/tools/Node.java",
                        "package shop.tools;\npublic class Node { public Node() {} public int unit() { return 1; } }",
                "p/src/shop/tools/List.java", "package shop.tools;\npublic class List {}",
                "p/src/shop/tools/Big.java", "package shop.tools;\npublic record Big() implements Kind {}",
                "p/src/shop/tools/Kind.java", "package shop.tools;\npublic sealed interface Kind permits Big {}",
                "p/src/shop/tools/Numbers.java",
                        "package shop.tools;\npublic class Numbers { public static int twice(int n) { return 2 * n; } }");
        Files.write(
                folder.path().resolve("c.zip"),
                Zips.of(
                        "ann_1_11_p.zip", project,
                        "bo_2_12_Bag.java",
                                "package a;\n\nclass Bag implements Sized {\n int size() { return 2 + none(); }\n String name() { throw new Error(); }\n}",
                        "bo_2_13_Extra.java", "package a;\nclass Extra {\n int n = \"\";\n}",
                        "cy_3_14_essay.pdf", "",
                        "notes.txt", ""));

        Folder.Result result = grade("@/c.zip");

        assertThat(feedback(folder, "ann")).contains("3 of 3 points").doesNotContain("Errors in");
        assertThat(feedback(folder, "bo")).contains("1 of 3 points", "Bag.java, line 5", "Extra.java, line 3");
        assertThat(result.out()).contains("0 of 3 points  @/c.zip/cy_3_14_essay.pdf", "Left out: @/c.zip/notes.txt");
    }

    @Test
    void theTeachersMarksReachEveryTotalWithoutGradingAgain() throws IOException {
        String question = "\nWhy two? <!-- [!points=2] -->\n\n";
        folder.write(
                "bags.md", MASTER + question + "<!-- BEGIN SOLUTION -->\nSecret.\n<!-- END SOLUTION -->\n\nThe end.\n");
        String work = """
                ```java
                static class Bag { int size() { return two(); } String name() { return ""; } }
                int two() { return 2; }
                var bag = new Bag();
                System.out.println(bag);
                bag.size() + 1
                ```
                """ + question + "One <b>and one.\n\nThe end.\n";
        Files.write(folder.path().resolve("c.zip"), Zips.of("leezoë_1_11_bags.md", work, "guest_9_12_essay.pdf", ""));
        folder.write(
                "roster.csv",
                "Student,ID,Section,Bags (77),Quiz (78)\n Points Possible,,,5.00,9\n\"Lee, Zoë\",1,A,,8\n\"Kim, Bo\",2,A,,7\n");

        assertThat(grade("@/c.zip", "--roster=@/roster.csv").out())
                .contains("1 of 5 points", "Missing: Kim, Bo (2)", "Unmatched: @/c.zip/guest", "no mark yet: 2");
        assertThat(Jsoup.parse(folder.read("out/answers.html"))
                        .select(".answers p")
                        .eachText())
                .contains("One <b>and one.");
        String edited = folder.read("out/adjustments.csv")
                .replace("(1)\",,,,", "(1)\",1.5,,20%,Well put")
                .replace("(2)\",,,,", "(2)\",,4,,");
        folder.write("out/adjustments.csv", edited);

        assertThat(grade("@/c.zip", "--roster=@/roster.csv").out()).contains("Graded earlier: 2", "mean 1,");
        assertThat(folder.read("out/adjustments.csv")).isEqualTo(edited);
        assertThat(folder.read("out/grades.csv")).contains("max_score,size,name\r\n", "bags.md,2,5,1,0");
        assertThat(folder.read("out/upload.csv").lines())
                .containsExactly(
                        "Student,ID,Section,\"Bags (77)\"",
                        "\"Points Possible\",,,5",
                        "\"Lee, Zoë\",1,A,2",
                        "\"Kim, Bo\",2,A,4");
        assertThat(feedback(folder, "Lee-Zoe"))
                .contains("2 of 5 points", "Late penalty: 20%", "Well put", "int two() { return 2; }")
                .doesNotContain("Secret");
        try (ZipFile zip = new ZipFile(folder.path().resolve("out/feedback.zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).containsExactly("leezoë_1_11_feedback.html");
        }
        Path code = Folders.children(folder.path().resolve("out/code")).get(0);
        assertThat(code.resolve("Bag.java")).content().startsWith("class Bag");
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> faults = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
            JavacTask task = (JavacTask) javac.getTask(
                    null, files, faults, null, null, files.getJavaFileObjectsFromPaths(Folders.children(code)));
            assertThat(task.parse()).hasSize(2);
        }
        assertThat(faults.getDiagnostics()).isEmpty();
    }

    @Test
    void gradescopeGetsAResultWhateverHappens() throws IOException {
        folder.write("submission/essay.pdf", "");
        assertThat(grade("@/submission", "--gradescope").status()).isZero();
        assertThat(folder.read("out/results.json")).contains("\"score\": 0", "no notebook and no .java file");

        assertThat(grade("@/nowhere", "--gradescope").status()).isEqualTo(2);
        assertThat(folder.read("out/results.json")).contains("\"score\": 0", "did not finish");
    }
}
