package litmus.internal.intake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.command.Folder;
import litmus.internal.file.Folders;
import litmus.internal.notebook.Ipynb;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntakeTest {
    private static final String TREE = "public class Tree {}";
    private static final String NODE = "class Node {}";
    private static final String NOTEBOOK = Ipynb.print(Ipynb.of(List.of(Ipynb.codeCell(TREE))));

    @TempDir
    Path folder;

    private final List<String> leftOut = new ArrayList<>();

    /** By name, the files of each submission's cells, or why it has none. */
    private Map<String, String> rows(String... named) throws IOException {
        Path master = Files.writeString(folder.resolve("trees.ipynb"), NOTEBOOK);
        Map<String, String> rows = new TreeMap<>();
        try (Intake intake = Intake.of(Stream.of(named).map(folder::resolve).toList(), master, List.of(), false)) {
            intake.strays().forEach(file -> leftOut.add(relative(file.path())));
            for (Submission each : intake.submissions()) {
                each.leftOut().forEach(file -> leftOut.add(relative(file.path())));
                String cells;
                try {
                    cells = each.cells((text, start) -> text).stream()
                            .map(cell -> cell.start().sourceName())
                            .collect(joining(" "));
                } catch (IOException fault) {
                    cells = String.valueOf(fault.getMessage()).replaceFirst(".*?: ", "");
                }
                assertThat(rows.put(relative(each.name()), cells)).isNull();
            }
        }
        return rows;
    }

    private String relative(String path) {
        return path.substring(folder.toString().length() + 1);
    }

    private void zip(String name, Object... namesAndContents) throws IOException {
        Files.write(folder.resolve(name), Zips.of(namesAndContents));
    }

    @Test
    void canvasFilesAreGatheredByStudent() throws IOException {
        zip(
                "c.zip",
                "leezoe_11_501_Tree.java",
                TREE,
                "leezoe_11_502_Node.JAVA",
                NODE,
                "leezoe_11_503_Tree-1.java",
                TREE,
                "kimbo_LATE_12_504_Untitled.ipynb",
                NOTEBOOK,
                "kimbo_LATE_12_500_trees.ipynb",
                NOTEBOOK,
                "núñezana_13_505_report.pdf",
                "",
                "roy_14_text.html",
                "",
                "fox_15_506_work.ZIP",
                Zips.of("lab/src/Tree.java", TREE, "__MACOSX/lab/src/._Tree.java", "", "lab/bin/Tree.class", ""));
        assertThat(rows("c.zip"))
                .isEqualTo(Map.of(
                        "c.zip/leezoe_11", "Node.JAVA Tree-1.java",
                        "c.zip/kimbo_LATE_12_500_trees.ipynb", "cell 1",
                        "c.zip/núñezana_13_505_report.pdf", "it holds no notebook and no .java file.",
                        "c.zip/roy_14_text.html", "it holds no notebook and no .java file.",
                        "c.zip/fox_15_506_work.ZIP", "Tree.java"));
        assertThat(leftOut).hasSize(6).contains("c.zip/leezoe_11_501_Tree.java", "c.zip/fox_15_506_work.ZIP/__MACOSX");
    }

    @Test
    void moodleAndGradescopeHaveAFolderForEachStudent() throws IOException {
        zip(
                "m.zip",
                "Zoe Lee_7_assignsubmission_file_/a/Tree.java",
                TREE,
                "Zoe Lee_7_assignsubmission_onlinetext_/onlinetext.html",
                "",
                "Bo Kim_8_assignsubmission_file_Tree.java",
                TREE,
                "Bo Kim_8_assignsubmission_file_Node.java",
                NODE);
        zip(
                "g.zip",
                "export/submission_5/Tree.java",
                TREE,
                "export/submission_5/old/Tree.java",
                TREE,
                "export/submission_metadata.yml",
                "");
        assertThat(rows("m.zip", "g.zip"))
                .isEqualTo(Map.of(
                        "m.zip/Zoe Lee_7",
                        "Tree.java",
                        "m.zip/Bo Kim_8",
                        "Node.java Tree.java",
                        "g.zip/export/submission_5",
                        "Tree.java"));
    }

    @Test
    void gradescopesMetadataNamesEachMemberOfAGroup() {
        assertThat(Uploader.gradescopePeople("""
                ---
                submission_5:
                  :submitters:
                  - :name: Zoe O'Lee
                    :sid: '007'
                    :email: zoe@example.org
                  - :name: Bo Kim
                    :sid:
                  :history:
                  - :submitters:
                    - :name: Someone Else
                """))
                .containsEntry(
                        "submission_5",
                        List.of(
                                new Uploader.Person("Zoe O'Lee", List.of("007", "zoe@example.org")),
                                new Uploader.Person("Bo Kim", List.of())));
    }

    @Test
    void aPlainFolderIsAClassOrOneStudent() throws IOException {
        Folder files = new Folder(folder);
        files.write("class/ann/src/main/java/ds/Tree.java", "package ds;\n" + TREE);
        files.write(
                "class/ann/src/test/java/ds/TreeTest.java", "package ds;\nimport org.junit.Test;\nclass TreeTest {}");
        files.write("class/ann/README.md", "```java\nnew Tree();\n```\n");
        files.write("class/bo/project/Tree.java", TREE);
        files.write("class/bo/project/Node.java", NODE);
        files.write("class/cy/essay.pdf", "");
        files.write("class/di/work.IPYNB", NOTEBOOK);
        files.write("class/di/.ipynb_checkpoints/work-checkpoint.ipynb", NOTEBOOK);
        files.write("class/lab_2_1_ed.ipynb", NOTEBOOK);
        files.write("class/lab_2_1_fay.ipynb", NOTEBOOK);
        files.write("class/gus.java", TREE);
        files.write("class/notes.txt", "");
        assertThat(rows("class"))
                .containsOnlyKeys(
                        "class/ann",
                        "class/bo",
                        "class/cy",
                        "class/di/work.IPYNB",
                        "class/lab_2_1_ed.ipynb",
                        "class/lab_2_1_fay.ipynb",
                        "class/gus.java");
        assertThat(leftOut).hasSize(5).contains("class/notes.txt", "class/cy/essay.pdf");
        assertThat(rows("class/ann", "class/bo/project"))
                .isEqualTo(Map.of("class/ann", "Tree.java", "class/bo/project", "Node.java Tree.java"));
    }

    @Test
    void namesThatOnlyLookLikeCanvassKeepTheirRows() throws IOException {
        zip("c.zip", "hw_3_4711_ann.ipynb", NOTEBOOK, "hw_3_4712_bo.ipynb", NOTEBOOK, "hw_3_4713_cy.ipynb", NOTEBOOK);
        assertThat(rows("c.zip")).hasSize(3);
    }

    @Test
    void filesCountBesideANotebookThatLoadsThemOrStillHasTheirStubs() throws IOException {
        String handout = NOTEBOOK.replace("{}\"", "{ int size() { throw NOT_WRITTEN_YET(); } }\"");
        zip("ann.zip", "trees.ipynb", handout, "Tree.java", TREE);
        zip("bo.zip", "trees.ipynb", handout, "Node.java", NODE);
        zip(
                "cy.zip",
                "trees.ipynb",
                NOTEBOOK.replace(TREE, "%load src/Tree.java"),
                "Tree.java",
                TREE,
                "Node.java",
                NODE);
        assertThat(rows("ann.zip", "bo.zip", "cy.zip"))
                .isEqualTo(Map.of("ann.zip", "cell 1 Tree.java", "bo.zip", "cell 1", "cy.zip", "Tree.java cell 1"));
    }

    @Test
    void anEndingThatABrowserAddedDoesNotHideTheWork() throws IOException {
        zip("c.zip", "ann_1_11_trees.ipynb.json", NOTEBOOK, "bo_2_12_Tree.java.txt", TREE);
        assertThat(rows("c.zip").values()).containsExactly("cell 1", "Tree.java");
    }

    @Test
    void aBadZipCostsOnlyItsStudentAndSaysWhy() throws IOException {
        byte[] good = Zips.of("Tree.java", TREE);
        zip(
                "c.zip",
                "cut.zip",
                Arrays.copyOf(good, 40),
                "locked.zip",
                withField(good, 8, 1),
                "huge.zip",
                withField(good, 24, 1 << 30),
                "understated.zip",
                withField(good, 24, 3),
                "deep.zip",
                Zips.of("a.zip", Zips.of("b.zip", good)),
                "climbs.zip",
                Zips.of("../../Tree.java", TREE, folder + "/Escaped.java", "class Escaped {}"),
                "dos.zip",
                Zips.in(Charset.forName("IBM437"), "Zoë\\Tree.java", TREE));
        Map<String, String> rows = rows("c.zip");
        assertThat(rows)
                .hasSize(7)
                .containsEntry("c.zip/dos.zip", "Tree.java")
                .hasEntrySatisfying(
                        "c.zip/climbs.zip", files -> assertThat(files).contains("Tree.java", "Escaped.java"));
        Map.of("cut", "damaged", "locked", "password", "huge", "100 MB", "understated", "damaged")
                .forEach((name, why) ->
                        assertThat(rows.get("c.zip/" + name + ".zip")).contains(why));
        assertThat(rows.values()).contains("zips may be nested only 3 deep.");
        assertThat(Folders.children(folder)).hasSize(2);
    }

    /** Changes the first entry in the zip's directory. */
    private static byte[] withField(byte[] zip, int offset, int value) {
        int entry = new String(zip, ISO_8859_1).indexOf("PK\1\2");
        return ByteBuffer.wrap(zip.clone())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(entry + offset, value)
                .array();
    }
}
