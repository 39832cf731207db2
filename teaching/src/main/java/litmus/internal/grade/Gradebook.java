package litmus.internal.grade;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.gradebook.Adjustment;
import litmus.internal.gradebook.Adjustments;
import litmus.internal.gradebook.Matching;
import litmus.internal.gradebook.Roster.Student;
import litmus.internal.gradebook.UploadSheet;
import litmus.internal.html.Points;
import litmus.internal.intake.Submission;
import litmus.internal.intake.Uploader;

/** Whose each submission is, and what it scores once the teacher's adjustments are in. Every total comes from here. */
final class Gradebook {
    private final String title;
    private final Rubric rubric;
    private final List<WrittenQuestion> questions;
    private final List<Submission> submissions;
    private final List<Submission.LeftOut> strays;
    private final Optional<Matching> matching;
    private final Adjustments adjustments;

    /** Reads the adjustments in {@code folder}, and starts or extends their file. */
    Gradebook(
            String title,
            Rubric rubric,
            List<WrittenQuestion> questions,
            List<Submission> submissions,
            List<Submission.LeftOut> strays,
            Optional<Matching> matching,
            Path folder)
            throws IOException {
        this.title = title;
        this.rubric = rubric;
        this.questions = questions;
        this.submissions = submissions;
        this.strays = strays;
        this.matching = matching;
        adjustments = Adjustments.open(
                folder.resolve(Adjustments.FILE),
                Stream.concat(
                                counted(submissions, matching).stream().map(this::key),
                                missing().map(Gradebook::key))
                        .toList(),
                questions.stream().map(WrittenQuestion::title).toList(),
                rubric.items().stream().map(Rubric.Item::title).toList());
    }

    /** The submissions that no later upload replaces. */
    static List<Submission> counted(List<Submission> submissions, Optional<Matching> matching) {
        return submissions.stream()
                .filter(each ->
                        matching.flatMap(found -> found.replacementOf(each)).isEmpty())
                .toList();
    }

    String title() {
        return title;
    }

    Rubric rubric() {
        return rubric;
    }

    List<WrittenQuestion> questions() {
        return questions;
    }

    Optional<Matching> matching() {
        return matching;
    }

    BigDecimal maximum() {
        return questions.stream().map(WrittenQuestion::points).reduce(rubric.maximum(), BigDecimal::add);
    }

    /** The names of its students, by the roster or else by the site. It is empty if neither says. */
    String students(Submission submission) {
        List<Student> listed = listed(submission);
        return (listed.isEmpty()
                        ? people(submission).map(Uploader.Person::name)
                        : listed.stream().map(Student::name))
                .filter(name -> !name.isEmpty())
                .collect(joining(" and "));
    }

    Adjustment adjustment(Submission submission) {
        return adjustments.of(key(submission));
    }

    BigDecimal earned(Submission submission, Marks marks, int item) {
        return adjustment(submission)
                .marks()
                .getOrDefault(rubric.items().get(item).title(), rubric.earned(marks, item));
    }

    Points points(Submission submission, Marks marks) {
        Adjustment adjustment = adjustment(submission);
        BigDecimal sum = IntStream.range(0, rubric.items().size())
                .filter(item ->
                        !adjustment.marks().containsKey(rubric.items().get(item).title()))
                .mapToObj(item -> rubric.earned(marks, item))
                .reduce(sumOf(adjustment), BigDecimal::add);
        return new Points(adjustment.applyTo(sum), maximum());
    }

    /** Of the submissions that are graded, of which there must be one. */
    Scores scores(Map<Submission, Optional<Marks>> all) {
        return new Scores(
                all.entrySet().stream()
                        .flatMap(entry ->
                                entry
                                        .getValue()
                                        .map(marks ->
                                                points(entry.getKey(), marks).earned())
                                        .stream())
                        .toList(),
                maximum());
    }

    /** A student who handed in nothing has a grade only if the teacher gives one. */
    Optional<UploadSheet.Grade> grade(Student student, Map<Submission, Optional<Marks>> all) {
        Optional<Submission> own = matching.flatMap(found -> found.submissionOf(student));
        if (own.isPresent()) {
            return all.getOrDefault(own.get(), Optional.empty())
                    .map(marks -> new UploadSheet.Grade(
                            points(own.get(), marks).earned(),
                            adjustment(own.get()).comment()));
        }
        return Optional.of(adjustments.of(key(student)))
                .filter(given -> given.override().isPresent() || !given.marks().isEmpty())
                .map(given -> new UploadSheet.Grade(given.applyTo(sumOf(given)), given.comment()));
    }

    /** What the teacher decided, as sentences for the student. */
    List<String> decisions(Submission submission) {
        Adjustment adjustment = adjustment(submission);
        List<String> sentences = new ArrayList<>();
        adjustment
                .marks()
                .forEach((name, mark) -> sentences.add("Marked by hand, " + name + ": " + Points.plain(mark) + "."));
        questions.stream()
                .filter(question -> isUnmarked(question, submission))
                .forEach(question -> sentences.add("Not marked yet: " + question.title() + "."));
        adjustment.override().ifPresent(score -> sentences.add("Score set by hand: " + Points.plain(score) + "."));
        if (adjustment.penalty().signum() > 0) {
            sentences.add(
                    "Late penalty: " + Points.plain(adjustment.penalty()) + (adjustment.isPercent() ? "%." : "."));
        }
        if (!adjustment.comment().isEmpty()) {
            sentences.add("Comment: " + adjustment.comment());
        }
        return sentences;
    }

    /** All that was found and is not graded. */
    List<Submission.LeftOut> leftOut() {
        return Stream.concat(strays.stream(), submissions.stream().flatMap(each -> each.leftOut().stream()))
                .toList();
    }

    /** What the teacher should know about the class as a whole, a sentence each. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (missing().findAny().isPresent()) {
            notes.add(missing().map(Student::label).collect(joining("; ", "Missing: ", ".")));
        }
        matching.ifPresent(found -> {
            found.unmatched()
                    .forEach(each -> notes.add("Unmatched: " + each.name()
                            + " fits no one student of the roster, and is not in upload.csv."));
            submissions.forEach(each -> found.replacementOf(each)
                    .ifPresent(later ->
                            notes.add("Left out: " + each.name() + ": " + later.name() + " is graded instead.")));
            new UploadSheet(found.roster(), title, maximum()).note().ifPresent(notes::add);
        });
        strays.stream()
                .filter(file -> file.weight() != Submission.LeftOut.Weight.CLUTTER)
                .forEach(file -> notes.add("Left out: " + file));
        notes.addAll(adjustments.notes());
        long unmarked = counted(submissions, matching).stream()
                .flatMap(each -> questions.stream().filter(question -> isUnmarked(question, each)))
                .count();
        if (unmarked > 0) {
            notes.add("Written answers with no mark yet: " + unmarked + ". Read answers.html, and mark them in "
                    + Adjustments.FILE + ".");
        }
        return notes;
    }

    private boolean isUnmarked(WrittenQuestion question, Submission submission) {
        Adjustment adjustment = adjustment(submission);
        return question.points().signum() > 0
                && adjustment.override().isEmpty()
                && !adjustment.marks().containsKey(question.title());
    }

    private static BigDecimal sumOf(Adjustment adjustment) {
        return adjustment.marks().values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private Stream<Student> missing() {
        return matching.stream().flatMap(found -> found.missing().stream());
    }

    private List<Student> listed(Submission submission) {
        return matching.map(found -> found.studentsOf(submission)).orElse(List.of());
    }

    private static Stream<Uploader.Person> people(Submission submission) {
        return submission.uploader().stream().flatMap(uploader -> uploader.people().stream());
    }

    private Adjustments.Key key(Submission submission) {
        List<Student> listed = listed(submission);
        Stream<String> labels = listed.isEmpty()
                ? people(submission)
                        .map(person -> person.name()
                                + person.ids().stream()
                                        .findFirst()
                                        .map(id -> " (" + id + ")")
                                        .orElse(""))
                : listed.stream().map(Student::label);
        return new Adjustments.Key(submission.name(), labels.collect(joining(" and ")));
    }

    private static Adjustments.Key key(Student student) {
        return new Adjustments.Key("", student.label());
    }
}
