package litmus.grade;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.html.Points;
import litmus.notebook.Json;
import litmus.notebook.UnreadableFile;
import litmus.option.Report;

/** The output folder. A submission's marks are saved last, so that their file shows it to be finished. */
final class Results {
    static final String FEEDBACK = "feedback";
    private static final String MARKS = "marks";
    private static final String SHEET = "grades.csv";
    private static final String OVERVIEW = "index.html";
    private static final String GRADESCOPE = "results.json";

    private final Path folder;
    private final Rubric rubric;
    private final String title;

    Results(Path folder, Rubric rubric, String title) throws IOException {
        this.folder = folder;
        this.rubric = rubric;
        this.title = title;
        Files.createDirectories(folder.resolve(MARKS));
    }

    /** Refuses a folder in which grading would replace something that it did not write. */
    static void requireOurs(Path folder) throws UnreadableFile {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UnreadableFile(folder, "this is a file, and --out takes a folder.");
        }
        for (String name : List.of(SHEET, OVERVIEW)) {
            if (Files.exists(folder.resolve(name)) && !Files.isDirectory(folder.resolve(MARKS))) {
                throw new UnreadableFile(
                        folder.resolve(name),
                        "litmus grade did not write this, and would replace it. Choose another --out.");
            }
        }
    }

    /** The marks from an earlier run, if nothing that they rest on has changed. */
    Optional<Marks> saved(Submission submission, String fingerprint) {
        try {
            JsonNode json = Json.parse(Files.readString(marksFile(submission)));
            boolean holds =
                    json.path("fingerprint").asText().equals(fingerprint) && Files.exists(feedbackFile(submission));
            return Optional.of(Marks.of(json))
                    .filter(marks ->
                            holds && marks.verdicts().size() == rubric.items().size());
        } catch (IOException | IllegalArgumentException missingOrDamaged) {
            return Optional.empty();
        }
    }

    void save(Submission submission, String fingerprint, Grader.Graded graded) throws IOException {
        Points points = rubric.points(graded.marks());
        write(feedbackFile(submission), FeedbackPage.of(title, submission.name(), points, graded.feedback()));
        ObjectNode json =
                graded.marks().toJson().put("submission", submission.name()).put("fingerprint", fingerprint);
        json.set("gradescope", Gradescope.of(rubric, graded));
        write(marksFile(submission), Json.print(json, false));
    }

    /** Gradescope grades one submission at a time. Of several, each has a folder. */
    void writeGradescope(Submission submission, boolean isOnlyOne) throws IOException {
        JsonNode json = Json.parse(Files.readString(marksFile(submission))).path("gradescope");
        Path place = isOnlyOne ? folder : folder.resolve("gradescope").resolve(submission.stem());
        write(place.resolve(GRADESCOPE), Json.print(json, false));
    }

    /** A submission without marks has not been graded yet. */
    void writeSummaries(Map<Submission, Optional<Marks>> marks) throws IOException {
        write(folder.resolve(SHEET), Sheet.of(rubric, marks));
        write(folder.resolve(OVERVIEW), OverviewPage.of(title, rubric, marks));
    }

    private Path marksFile(Submission submission) {
        return folder.resolve(MARKS).resolve(submission.stem() + ".json");
    }

    private Path feedbackFile(Submission submission) {
        return folder.resolve(FEEDBACK).resolve(submission.stem() + ".html");
    }

    private static void write(Path file, String text) throws UnreadableFile {
        try {
            Report.writeCreatingFolder(file, text);
        } catch (IOException fault) {
            throw new UnreadableFile(file, "cannot be written: " + UnreadableFile.explain(fault));
        }
    }
}
