package litmus.internal.grade;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.assignment.CellCode;
import litmus.internal.assignment.NbgraderRole;
import litmus.internal.intake.Submission;
import litmus.internal.intake.Submission.SourceFile;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.source.GradedList;
import litmus.internal.source.Part;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;

/**
 * What a student wrote, for people to read.
 *
 * @param files their {@code .java} files as they were handed in
 * @param cells all cells of their notebook
 * @param ownCells the code cells of their notebook, without the tests that they were given
 */
record StudentWork(List<SourceFile> files, List<NotebookCell> cells, List<NotebookCell> ownCells) {
    private static final String WRAPPER = "NotebookCells";

    /** {@code mastersLines} are stripped. What cannot be read is empty here, and grading says why. */
    static StudentWork of(Submission submission, Set<String> mastersLines) {
        try {
            List<SourceFile> files = submission.sources();
            // Files are read as cells too, which holds them to the limit on size.
            submission.cells((text, start) -> text);
            List<NotebookCell> cells = submission.notebookCells();
            return new StudentWork(
                    files,
                    cells,
                    cells.stream()
                            .filter(cell -> cell.number() > 0)
                            // Beside files, what is still as the handout had it is not the student's work.
                            .filter(cell -> !(isGiven(cell, mastersLines) && (isTest(cell) || !files.isEmpty())))
                            .toList());
        } catch (IOException | StackOverflowError unreadable) {
            return new StudentWork(List.of(), List.of(), List.of());
        }
    }

    private static boolean isTest(NotebookCell cell) {
        return Splitter.isTestCell(cell.source()) || NbgraderRole.of(cell) == NbgraderRole.TESTS;
    }

    private static boolean isGiven(NotebookCell cell, Set<String> mastersLines) {
        return cell.source()
                .lines()
                .map(String::strip)
                .allMatch(line -> line.isEmpty()
                        || mastersLines.contains(line)
                        || GradedList.isLine(line)
                        || line.matches("// YOUR CODE HERE|throw NOT_WRITTEN_YET\\(\\);"));
    }

    /** Each file or cell with numbered lines, under the name that errors give it. */
    List<SourceFile> listings() {
        return Stream.concat(
                        files.stream().map(file -> listing(file.name(), file.text(), 1)),
                        ownCells.stream()
                                .map(cell -> listing(
                                        cell.start().sourceName(),
                                        cell.source(),
                                        cell.start().line())))
                .toList();
    }

    private static SourceFile listing(String name, String text, int firstLine) {
        List<String> lines = text.lines().toList();
        return new SourceFile(
                name,
                IntStream.range(0, lines.size())
                        .mapToObj(at -> String.format(Locale.ROOT, "%3d  %s", firstLine + at, lines.get(at)))
                        .collect(joining("\n")));
    }

    /** Files that a Java parser accepts. Each type of a notebook gets its own, and the rest of its code one class. */
    List<SourceFile> asJavaFiles() {
        Set<String> imports = new LinkedHashSet<>();
        Map<String, String> types = new LinkedHashMap<>();
        StringBuilder members = new StringBuilder();
        for (NotebookCell cell : ownCells) {
            try {
                CellCode code = CellCode.of(cell.source(), cell.start(), name -> false);
                for (Part part : code.isOneTest() ? List.<Part>of() : code.parts()) {
                    String text = part.text();
                    String statement = part.last().is(";") ? text : text + ";";
                    switch (part.kind()) {
                        case IMPORT -> imports.add(statement + "\n");
                        case TYPE ->
                            types.put(
                                    part.name(),
                                    text.replaceFirst(
                                                    "(?m)^((public )?)((private|protected|static) )+(?=(\\w+ )?(class|interface|enum|record) )",
                                                    "$1")
                                            + "\n");
                        case METHOD -> members.append(text).append("\n\n");
                        case VARIABLE ->
                            members.append(part.words().contains("var") ? "{ " + statement + " }" : statement)
                                    .append("\n\n");
                        case STATEMENT -> members.append("{ ").append(statement).append(" }\n\n");
                        case EXPRESSION ->
                            members.append(
                                            part.last().is(";")
                                                            && (part.hasOutsideBrackets("=")
                                                                    || text.matches("(?s).*(\\)|\\+\\+|--);"))
                                                    ? "{ " + text + " }"
                                                    : "{ Object value =\n" + statement + " }")
                                    .append("\n\n");
                        default -> {}
                    }
                }
            } catch (SourceFault | StackOverflowError unbalanced) {
                cell.source()
                        .lines()
                        .forEach(line -> members.append("// ").append(line).append('\n'));
            }
        }
        if (!members.isEmpty()) {
            types.merge(WRAPPER, "class " + WRAPPER + " {\n" + members + "}\n", String::concat);
        }
        List<SourceFile> all = new ArrayList<>(files);
        types.forEach((name, text) -> all.add(new SourceFile(name + ".java", String.join("", imports) + text)));
        return all;
    }
}
