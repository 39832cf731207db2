package litmus.internal.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.html.Points;
import litmus.internal.notebook.Json;
import litmus.internal.notebook.OutputFile;
import litmus.internal.notebook.UnreadableFile;

/** The output folder. A submission's marks are saved last, so that their file shows it to be finished. */
final class GradesFolder {
    static final String FEEDBACK = "feedback";
    private static final String MARKS = "marks";
    private static final String SHEET = "grades.csv";
    private static final String OVERVIEW = "index.html";
    private static final String GRADESCOPE = "results.json";
    private static final int HEAD_BYTES = 1024;

    private final Path folder;
    private final Rubric rubric;
    private final String title;

    GradesFolder(Path folder, Rubric rubric, String title) throws IOException {
        this.folder = folder;
        this.rubric = rubric;
        this.title = title;
        Files.createDirectories(folder.resolve(MARKS));
    }

    /** Refuses a folder in which grading would replace something that it did not write. */
    static void requireReplaceable(Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UnreadableFile(folder, "this is a file, and --out takes a folder.");
        }
        requireReplaceable(folder.resolve(SHEET), GradesCsv.START);
        requireReplaceable(folder.resolve(OVERVIEW), "<title>" + OverviewPage.TITLE);
    }

    private static void requireReplaceable(Path file, String signature) throws IOException {
        if (Files.notExists(file)) {
            return;
        }
        try (InputStream in = Files.newInputStream(file)) {
            boolean hasSignature = new String(in.readNBytes(HEAD_BYTES), UTF_8).contains(signature);
            if (!hasSignature || !Files.isDirectory(file.resolveSibling(MARKS))) {
                throw new UnreadableFile(
                        file,
                        "litmus grade did not write this, and would replace it. Move it, or choose another --out.");
            }
        }
    }

    /** The marks from an earlier run, if they have the same fingerprint and the same tests. */
    Optional<Marks> saved(Submission submission, String fingerprint) {
        try {
            JsonNode json = Json.parse(Files.readString(marksFile(submission)));
            // Verdicts are saved by their place in the rubric, so it must have the same tests in the same order.
            List<String> titles =
                    rubric.items().stream().map(Rubric.Item::title).toList();
            boolean isCurrent = json.path("fingerprint").asText().equals(fingerprint)
                    && json.at("/gradescope/tests").findValuesAsText("name").equals(titles)
                    && Files.exists(feedbackFile(submission));
            return Optional.of(Marks.of(json))
                    .filter(marks -> isCurrent && marks.verdicts().size() == titles.size());
        } catch (IOException | IllegalArgumentException missingOrDamaged) {
            return Optional.empty();
        }
    }

    void save(Submission submission, String fingerprint, Grader.Graded graded) throws IOException {
        Points points = rubric.points(graded.marks());
        OutputFile.write(
                feedbackFile(submission), FeedbackPage.of(title, submission.name(), points, graded.feedback()));
        ObjectNode json =
                graded.marks().toJson().put("submission", submission.name()).put("fingerprint", fingerprint);
        json.set("gradescope", Gradescope.of(rubric, graded));
        OutputFile.write(marksFile(submission), Json.print(json, false));
    }

    /** Gradescope grades one submission at a time. Of several, each has a folder. */
    void writeGradescope(Submission submission, boolean isOnlyOne) throws IOException {
        JsonNode json = Json.parse(Files.readString(marksFile(submission))).path("gradescope");
        Path place = isOnlyOne ? folder : folder.resolve("gradescope").resolve(submission.fileStem());
        OutputFile.write(place.resolve(GRADESCOPE), Json.print(json, false));
    }

    /** A submission without marks has not been graded yet. */
    void writeSummaries(Map<Submission, Optional<Marks>> marks) throws IOException {
        OutputFile.write(folder.resolve(SHEET), GradesCsv.of(rubric, marks));
        OutputFile.write(folder.resolve(OVERVIEW), OverviewPage.of(title, rubric, marks));
    }

    private Path marksFile(Submission submission) {
        return folder.resolve(MARKS).resolve(submission.fileStem() + ".json");
    }

    private Path feedbackFile(Submission submission) {
        return folder.resolve(FEEDBACK).resolve(submission.fileStem() + ".html");
    }
}
