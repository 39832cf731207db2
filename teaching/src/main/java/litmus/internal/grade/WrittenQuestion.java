package litmus.internal.grade;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.assignment.MarkedCell;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.NbgraderRole;
import litmus.internal.assignment.Region;
import litmus.internal.gradebook.Adjustments;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.reporter.UniqueNames;

/**
 * What the teacher marks by hand: a text cell of the master with a solution in it, or one of nbgrader's manually graded
 * answers or tasks.
 *
 * @param before the lines of text that students are given above its answer, from the start of the notebook
 * @param given all the lines of text that students are given
 * @param givenCells the ids and the sources of the master's cells
 */
record WrittenQuestion(
        String title,
        BigDecimal points,
        NotebookCell cell,
        List<String> before,
        Set<String> given,
        Set<String> givenCells) {
    private static final Pattern POINTS = Pattern.compile("\\[!points=(\\d{1,9}(\\.\\d{1,9})?)]");
    private static final String PROMPT = "YOUR ANSWER HERE";

    static List<WrittenQuestion> of(Master master, Rubric rubric) {
        UniqueNames titles = new UniqueNames();
        Stream.concat(Adjustments.HEADINGS.stream(), rubric.items().stream().map(Rubric.Item::title))
                .forEach(titles::of);
        List<WrittenQuestion> questions = new ArrayList<>();
        List<String> above = new ArrayList<>();
        Set<String> given = new HashSet<>();
        Set<String> givenCells = new HashSet<>();
        for (MarkedCell cell : master.cells()) {
            givenCells.addAll(identitiesOf(cell.cell(), cell.without(Region.Kind.values())));
            List<String> lines = cell.cell().isMarkdown()
                    ? cell.without(Region.Kind.values())
                            .lines()
                            .map(String::strip)
                            .toList()
                    : List.of();
            if ((cell.cell().isMarkdown() && cell.has(Region.Kind.SOLUTION))
                    || cell.role() == NbgraderRole.MANUAL
                    || cell.role() == NbgraderRole.TASK) {
                List<String> before = new ArrayList<>(above);
                IntStream.range(0, lines.size())
                        .takeWhile(line -> !cell.touches(Region.Kind.SOLUTION, line, line))
                        .mapToObj(lines::get)
                        .filter(line -> !line.isEmpty())
                        .forEach(before::add);

                BigDecimal points = POINTS.matcher(cell.cell().source())
                        .results()
                        .map(found -> new BigDecimal(found.group(1)))
                        .filter(found -> cell.cell().isMarkdown())
                        .findFirst()
                        .or(() -> NbgraderRole.pointsOf(cell.cell()))
                        .orElse(BigDecimal.ZERO);
                String id = NbgraderRole.idOf(cell.cell());
                String title = titles.of(id.isEmpty() ? "question " + (questions.size() + 1) : id);
                questions.add(new WrittenQuestion(title, points, cell.cell(), before, given, givenCells));
            }
            lines.stream().filter(line -> !line.isEmpty()).forEach(above::add);
        }
        given.addAll(above);
        return questions;
    }

    /** The line of text above the answer, which usually asks the question. */
    String prompt() {
        return before.isEmpty()
                ? ""
                : before.get(before.size() - 1).replaceAll("<!--.*?-->", "").strip();
    }

    /** What the student wrote in its cell. If that is gone or unchanged, what they wrote under the question. */
    String answerIn(List<NotebookCell> notebook) {
        if (NbgraderRole.of(cell) == NbgraderRole.TASK) {
            return notebook.stream()
                    .dropWhile(each -> !isSameCell(each))
                    .skip(1)
                    .takeWhile(each -> Collections.disjoint(identitiesOf(each, each.source()), givenCells))
                    .map(NotebookCell::source)
                    .collect(joining("\n\n"))
                    .strip();
        } else if (cell.isCode()) {
            return notebook.stream()
                    .filter(this::isSameCell)
                    .map(NotebookCell::source)
                    .collect(joining("\n\n"));
        }
        List<NotebookCell> texts =
                notebook.stream().filter(NotebookCell::isMarkdown).toList();
        String inCell = own(texts.stream()
                .filter(this::isSameCell)
                .flatMap(each -> each.source().lines()));
        if (!inCell.isEmpty()) {
            return inCell;
        }
        List<String> lines =
                texts.stream().flatMap(each -> (each.source() + "\n\n").lines()).toList();
        int start = 0;
        if (!before.isEmpty()) {
            // The same line, such as "Answer:", may stand above several answers.
            String anchor = before.get(before.size() - 1);
            start = IntStream.range(0, lines.size())
                    .filter(at -> lines.get(at).strip().startsWith(anchor))
                    .skip(before.stream()
                                    .filter(line -> line.startsWith(anchor))
                                    .count()
                            - 1)
                    .findFirst()
                    .orElse(lines.size());
        }
        Set<String> within = cell.source().lines().map(String::strip).collect(toSet());
        return own(Stream.concat(
                lines.stream().skip(start).limit(1),
                lines.stream()
                        .skip(start + 1L)
                        .takeWhile(line -> !given.contains(line.strip()) || within.contains(line.strip()))));
    }

    private static List<String> identitiesOf(NotebookCell cell, String source) {
        return Stream.of(NbgraderRole.idOf(cell), source.strip())
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** Only {@code .ipynb} files keep the ids of their cells. */
    private boolean isSameCell(NotebookCell other) {
        return cell.start().file().isEmpty()
                && Stream.of("/id", "/metadata/nbgrader/grade_id")
                        .anyMatch(id -> cell.json().at(id).isTextual()
                                && cell.json().at(id).equals(other.json().at(id)));
    }

    private String own(Stream<String> lines) {
        return lines.filter(line -> !given.contains(line.strip()))
                .collect(joining("\n"))
                .replace(PROMPT, "")
                .strip();
    }
}
