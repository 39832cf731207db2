package litmus.internal.grade;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.html.Points;

/** Writes {@code grades.csv}: a row for each submission, and a column for each test. */
final class GradesCsv {
    static final List<String> HEADINGS = List.of("submission", "score", "max_score");

    /** Without it Excel misreads accents. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** How every sheet begins. */
    static final String START = BYTE_ORDER_MARK + String.join(",", HEADINGS);

    private GradesCsv() {}

    /** The scores of a submission without marks are left empty. */
    static String of(Rubric rubric, Map<Submission, Optional<Marks>> all) {
        StringBuilder sheet = new StringBuilder(BYTE_ORDER_MARK);
        addRow(sheet, Stream.concat(HEADINGS.stream(), rubric.items().stream().map(item -> text(item.title()))));
        all.forEach((submission, marks) -> {
            String score = marks.map(found -> Points.plain(rubric.points(found).earned()))
                    .orElse("");
            Stream<String> tests = IntStream.range(0, rubric.items().size())
                    .mapToObj(item -> marks.map(found -> Points.plain(rubric.earned(found, item)))
                            .orElse(""));
            addRow(
                    sheet,
                    Stream.concat(Stream.of(text(submission.name()), score, Points.plain(rubric.maximum())), tests));
        });
        return sheet.toString();
    }

    private static void addRow(StringBuilder sheet, Stream<String> cells) {
        sheet.append(cells.collect(joining(",", "", "\r\n")));
    }

    /** A spreadsheet runs a cell that starts like a formula, even in quotes, and some split at a semicolon. */
    private static String text(String value) {
        String inert = value.replaceAll("(^|;)(?=\\s*[=+\\-@])", "$1'");
        return inert.matches("[^\",;\\s]*") ? inert : "\"" + inert.replace("\"", "\"\"") + "\"";
    }
}
