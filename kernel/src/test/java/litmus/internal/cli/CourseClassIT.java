package litmus.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The course's second-year assignment, graded once over a made-up class that hands it in in every form. Each student's code
 * is the master's solution with their own mistakes. The tests are worth 18 points, and the written answer 2.
 */
class CourseClassIT {
    private static final String MASTER = "lists-and-trees.ipynb";
    private static final String ANSWER = "It is a list by then, so it takes up to 1000 steps.";

    @TempDir
    static Path folder;

    private static Classroom room;
    private static Notebook handout;
    private static String chain;
    private static String tree;
    private static String printed;

    @BeforeAll
    static void gradeTheClass() throws Exception {
        Classroom.needsSandbox();
        room = new Classroom(folder);
        Path master = Files.copy(Litmus.PROJECT.resolve("notebooks/course").resolve(MASTER), folder.resolve(MASTER));
        assertThat(Litmus.in(folder)
                        .run("assign", MASTER, "-o", "handout.ipynb")
                        .err())
                .isEmpty();
        handout = Notebook.read(folder.resolve("handout.ipynb"));
        chain = solution(Notebook.read(master), "class Chain");
        tree = solution(Notebook.read(master), "class SearchTree");
        writeCanvasDownload();
        writeOtherUploads();
        room.write("roster.csv", """
                Student,ID,SIS User ID,Section,Lists and Trees (77)
                    Points Possible,,,,20.00
                "Lee, Zoë",11,s1011,A,
                "Kim, Bo",12,s1012,A,
                "Okafor, Ada",13,s1013,A,
                "Novak, Eli",14,s1014,A,
                "Haddad, Sam",15,s1015,B,
                "Silva, Ines",16,s1016,B,
                "Berg, Ola",17,s1017,B,
                "Rao, Mira",18,s1018,B,
                "Quinn, Pat",19,s1019,B,
                """);
        room.write("out/adjustments.csv", """
                submission,student,question 1,override,late_penalty,comment
                ,"Lee, Zoë (11)",2,,,Clear and short.
                ,"Kim, Bo (12)",1,,25%,
                ,"Rao, Mira (18)",,10,,Marked from your printout.
                """);
        Litmus.Result result = Litmus.in(folder)
                .run("grade", MASTER, "submissions.zip", "others", "--out=out", "--roster=roster.csv", "-j2");
        printed = result.out() + result.err();
        assertThat(result.status()).as(printed).isZero();
    }

    private static void writeCanvasDownload() throws IOException {
        String staleEnd = changed(chain, "last = before;", "");
        Map<String, Object> files = new LinkedHashMap<>();
        files.put("leezoe_11_501_lists-and-trees.ipynb", notebook("", ""));
        files.put("leezoe_11_509_lists-and-trees-1.ipynb", notebook(chain, tree));
        files.put(
                "kimbo_LATE_12_502_work.zip",
                zip(Map.of(
                        "work/src/edu/cs2/lists/Chain.java",
                        inPackage("edu.cs2.lists", staleEnd),
                        "work/src/edu/cs2/trees/SearchTree.java",
                        inPackage("edu.cs2.trees", tree),
                        "work/" + MASTER,
                        notebook("", ""),
                        "__MACOSX/work/._src",
                        "")));
        files.put("okaforada_13_503_Chain.java", changed(chain, "rest = rest.next;", "rest = rest.next"));
        files.put(
                "okaforada_13_504_SearchTree.java",
                changed(tree, "Math.max(heightOf(node.left), heightOf(node.right))", "heightOf(node.left)"));
        files.put("raomira_18_505_scan.pdf", "");
        Files.write(folder.resolve("submissions.zip"), zip(files));
    }

    private static void writeOtherUploads() throws IOException {
        String moodle = "others/Eli Novak_4711_assignsubmission_file/";
        room.write(moodle + "Chain.java", changed(chain, "private int size;", "int size;"));
        room.write(
                moodle + "SearchTree.java", changed(tree, "value.compareTo(node.value) != 0", "value != node.value"));

        room.write("others/submission_metadata.yml", """
                submission_90210:
                  :submitters:
                  - :name: Sam Haddad
                    :sid: s1015
                """);
        room.write(
                "others/submission_90210/" + MASTER,
                notebook(changed(chain, "last = before;", ""), changed(tree, "heightOf(root)", "heigthOf(root)")));

        room.write("others/silva-ines/src/cs2/Chain.java", inPackage("cs2", changed(chain, "last = first;", "")));
        room.write(
                "others/silva-ines/src/cs2/SearchTree.java",
                inPackage("cs2", changed(tree, "value.compareTo(node.value) != 0", "value != node.value")));
        Files.write(
                folder.resolve("others/s1017.zip"),
                zip(Map.of(MASTER, notebook(changed(chain, "last = before;", ""), ""))));
        room.write("others/untitled.ipynb", "{\"cells\": [");
        room.write("others/notes.txt", "");
    }

    private static String solution(Notebook master, String start) {
        return master.cells().stream()
                .map(NotebookCell::source)
                .filter(source -> source.startsWith(start))
                .findFirst()
                .orElseThrow()
                .replaceAll("(?m)^ *// (BEGIN|END) SOLUTION\n", "");
    }

    private static String changed(String code, String right, String wrong) {
        assertThat(code).containsOnlyOnce(right);
        return code.replace(right, wrong);
    }

    private static String inPackage(String name, String code) {
        return "package " + name + ";\n\nimport java.util.*;\n\npublic " + code;
    }

    /** The handout with an answer, and with each class that is not empty in the place of its stub. */
    private static String notebook(String ownChain, String ownTree) {
        List<ObjectNode> cells = new ArrayList<>();
        for (NotebookCell cell : handout.cells()) {
            String own = cell.source().startsWith("class Chain")
                    ? ownChain
                    : cell.source().startsWith("class SearchTree") ? ownTree : "";
            cells.add(cell.json()
                    .deepCopy()
                    .put("source", own.isEmpty() ? cell.source().replace("YOUR ANSWER HERE", ANSWER) : own));
        }
        return Ipynb.print(Ipynb.of(cells));
    }

    private static byte[] zip(Map<String, Object> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, Object> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(
                        file.getValue() instanceof byte[] inner
                                ? inner
                                : file.getValue().toString().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void everyoneGetsTheMarksThatTheirMistakesLeave() throws IOException {
        assertThat(room.read("out/upload.csv").lines().skip(2))
                .as(printed)
                .containsExactly(
                        "\"Lee, Zoë\",11,s1011,A,20",
                        "\"Kim, Bo\",12,s1012,A,12.75",
                        "\"Okafor, Ada\",13,s1013,A,13",
                        "\"Novak, Eli\",14,s1014,A,15",
                        "\"Haddad, Sam\",15,s1015,B,13",
                        "\"Silva, Ines\",16,s1016,B,15",
                        "\"Berg, Ola\",17,s1017,B,7",
                        "\"Rao, Mira\",18,s1018,B,10",
                        "\"Quinn, Pat\",19,s1019,B,");
    }

    @Test
    void nobodyAndNothingIsDroppedInSilence() {
        assertThat(printed)
                .contains("Missing: Quinn, Pat", "Unmatched: others/untitled.ipynb", "Left out: others/notes.txt")
                .contains("leezoe_11_501_lists-and-trees.ipynb: lists-and-trees-1.ipynb is graded instead");
    }

    @Test
    void feedbackPointsAtTheLine() throws IOException {
        assertThat(room.feedback("submissions.zip/okaforada_13").text())
                .contains("Okafor, Ada", "ERROR reverse [1 point] Chain.java, line 69", "';' expected");
        assertThat(room.feedback("others/submission_90210/" + MASTER).text())
                .contains("ERROR height is recursive [1 point] cell 4, line 61", "did you mean heightOf?");
        assertThat(room.feedback("others/Eli Novak_4711_assignsubmission_file").text())
                .contains("FAIL nodes of your own", "Chain.java, line 13");
    }

    @Test
    void writtenAnswersComeFromNotebooksAlsoBesideFiles() throws IOException {
        assertThat(Jsoup.parse(room.read("out/answers.html"))
                        .select(".answers p")
                        .eachText())
                .filteredOn(ANSWER::equals)
                .hasSize(4);
    }
}
