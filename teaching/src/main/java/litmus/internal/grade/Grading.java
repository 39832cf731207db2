package litmus.internal.grade;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.assignment.Master;
import litmus.internal.command.Shard;
import litmus.internal.gradebook.Matching;
import litmus.internal.gradebook.Roster;
import litmus.internal.headless.Jobs;
import litmus.internal.html.Points;
import litmus.internal.intake.Intake;
import litmus.internal.intake.Submission;
import litmus.internal.notebook.Json;
import litmus.internal.notebook.OutputFile;
import litmus.internal.report.Visible;
import litmus.internal.sandbox.Bubblewrap;
import litmus.internal.sandbox.GradingData;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.sandbox.StudentRights;
import litmus.internal.sandbox.WarmCompilers;
import litmus.session.SessionOptions;

/** One run of {@code litmus grade}. A result that an earlier run saved is reused if its fingerprint is unchanged. */
public final class Grading {
    /** The sheet is rewritten during a run, but only after this many times as long as writing it last took. */
    private static final int REFRESH_SPACING = 20;

    private final Options options;
    private final Listener listener;
    private final Master master;
    private final Intake intake;
    private final Optional<Matching> matching;
    private final Grader grader;
    private final GradesFolder folder;
    private final Map<Submission, String> fingerprints = new HashMap<>();
    private final Map<Submission, Optional<Marks>> marks = new LinkedHashMap<>();
    private GradebookFiles files;
    private int done;
    private long nextRefresh = System.nanoTime();

    /**
     * What to do.
     *
     * @param session changes each session's options
     * @param isFresh whether to grade again what an earlier run has saved
     */
    public record Options(
            Path out,
            List<Path> data,
            List<Path> hiddenData,
            Optional<Path> roster,
            Consumer<SessionOptions.Builder> session,
            int heapMegabytes,
            boolean isSandboxed,
            boolean isFresh,
            boolean forGradescope,
            int jobs) {}

    /** Is told how the run goes, one call at a time. */
    public interface Listener {
        void progress(int done, int total);

        /** {@code remark} is for the teacher, and may be empty. */
        void graded(Submission submission, Points points, String remark);
    }

    /** Checks the master, the sandbox and the folder. {@code intake} has the submissions of every shard. */
    public Grading(Master master, Intake intake, Options options, WarmCompilers compilers, Listener listener)
            throws IOException, InterruptedException {
        this.options = options;
        this.listener = listener;
        this.intake = intake;
        this.master = master;
        if (options.roster().isPresent()) {
            matching = Optional.of(new Matching(Roster.read(options.roster().get()), intake.submissions()));
            GradesFolder.requireUploadReplaceable(
                    options.out(), options.roster().get());
        } else {
            matching = Optional.empty();
        }
        List<Submission> all = Gradebook.counted(intake.submissions(), matching);
        Path file = master.notebook().file();
        GradesFolder.requireReplaceable(options.out());
        Optional<Bubblewrap> sandbox = options.isSandboxed() ? Optional.of(Bubblewrap.find()) : Optional.empty();
        MasterTests masterTests = MasterTests.withHidden(master);
        SessionOptions.Builder session =
                SessionOptions.builder().directory(master.notebook().folder());
        options.session().accept(session);
        SandboxSettings settings = new SandboxSettings(
                sandbox,
                SandboxPreparation.withLibraries(masterTests, file, session),
                GradingData.of(
                        SandboxPreparation.placed(
                                options.data(), master.notebook().folder()),
                        SandboxPreparation.placed(
                                options.hiddenData(), master.notebook().folder())),
                options.heapMegabytes(),
                StudentRights.NONE,
                compilers);
        Stream<Path> submitted = Stream.concat(
                intake.submissions().stream().flatMap(each -> each.files().stream()), intake.zips().stream());
        SandboxPreparation.requireUnseen(
                settings,
                Stream.of(Stream.of(file, options.out()), options.hiddenData().stream(), submitted)
                        .flatMap(paths -> paths)
                        .toList());
        grader = new Grader(master, masterTests, settings);
        folder = new GradesFolder(options.out(), grader.rubric());
        files = openGradebook();
        String common = fingerprint(file, settings);
        for (Submission submission : all) {
            Fingerprint own = new Fingerprint().add(common);
            submission.description().forEach(own::add);
            for (Path content : submission.files()) {
                own.addContent(content);
            }
            String fingerprint = own.toString();
            fingerprints.put(submission, fingerprint);
            marks.put(submission, folder.saved(submission, fingerprint));
        }
    }

    private GradebookFiles openGradebook() throws IOException {
        String title = String.valueOf(master.notebook().file().getFileName()).replaceFirst("\\.\\w+$", "");
        Gradebook book = new Gradebook(
                title,
                grader.rubric(),
                WrittenQuestion.of(master, grader.rubric()),
                intake.submissions(),
                intake.strays(),
                matching,
                options.out());
        return new GradebookFiles(options.out(), folder, book, master);
    }

    /** Grades this share of the submissions, and returns a summary for the teacher. */
    public String run(Shard share) throws IOException, InterruptedException {
        List<Submission> shard = share.of(List.copyOf(marks.keySet()));
        boolean isOnlyOne = marks.size() == 1;
        Set<Submission> inShard = new HashSet<>(shard);
        // Another shard's results go in the sheet if they are here.
        marks.entrySet().removeIf(entry -> entry.getValue().isEmpty() && !inShard.contains(entry.getKey()));
        List<Submission> due = shard.stream()
                .filter(each ->
                        options.isFresh() || requireNonNull(marks.get(each)).isEmpty())
                .toList();
        due.forEach(submission -> marks.put(submission, Optional.empty()));
        listener.progress(0, due.size());
        try {
            Jobs.map(due, options.jobs(), submission -> grade(submission, due.size()));
        } catch (UncheckedIOException fault) {
            throw requireNonNull(fault.getCause());
        }
        // The teacher may have saved adjustments meanwhile.
        files = openGradebook();
        files.writeAll(marks);
        Optional<Submission> likeliest = intake.likeliest(shard);
        for (Submission submission : options.forGradescope() ? shard : List.<Submission>of()) {
            Marks earned = requireNonNull(marks.get(submission)).orElseThrow();
            if (!isOnlyOne) {
                files.writeGradescope(submission, earned, false);
            }
            if (likeliest.equals(Optional.of(submission))) {
                files.writeGradescope(submission, earned, true);
            }
        }
        return summary(marks.size() - due.size());
    }

    private Submission grade(Submission submission, int total) {
        try {
            Grader.Graded graded = grader.grade(submission);
            folder.save(submission, requireNonNull(fingerprints.get(submission)), graded);
            files.writeFeedback(submission, graded.marks());
            finished(submission, graded.marks(), total);
            return submission;
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    private synchronized void finished(Submission submission, Marks earned, int total) throws IOException {
        marks.put(submission, Optional.of(earned));
        done++;
        long start = System.nanoTime();
        if (start - nextRefresh > 0) {
            files.writeSummaries(marks);
            nextRefresh = start + REFRESH_SPACING * (System.nanoTime() - start);
        }
        listener.graded(submission, files.book().points(submission, earned), OverviewPage.remark(submission, earned));
        listener.progress(done, total);
    }

    private String summary(int gradedEarlier) {
        return (marks.values().stream().allMatch(Optional::isEmpty)
                        ? "No submissions."
                        : files.book().scores(marks))
                + (gradedEarlier > 0 ? " Graded earlier: " + gradedEarlier + "." : "")
                + notes()
                + (grader.riskyPermits().isEmpty()
                        ? ""
                        : "\nAs the master's solution does, students' code may "
                                + String.join(" and ", grader.riskyPermits()) + ", which can get round the tests.")
                + (grader.skipped().isEmpty()
                        ? ""
                        : "\nThe master itself skips these, and they count in the total: "
                                + Visible.line(String.join(", ", grader.skipped())) + ".");
    }

    private String notes() {
        boolean isUploadStale = matching.isEmpty() && Files.exists(options.out().resolve(GradebookFiles.UPLOAD));
        return Stream.concat(
                        files.book().notes().stream(),
                        isUploadStale
                                ? Stream.of(
                                        "upload.csv and feedback.zip are from an earlier run. Add --roster to renew them.")
                                : Stream.empty())
                .map(note -> "\n" + Visible.line(note))
                .collect(joining());
    }

    /** Gives Gradescope a result that stands if grading is refused or killed. It tells students nothing of the master. */
    public static void startGradescope(Path out) throws IOException {
        OutputFile.write(out.resolve(GradesFolder.GRADESCOPE), Json.print(Gradescope.unfinished(), false));
    }

    /** Of everything that all submissions share. Files count by content, not path, so that several machines agree. */
    private static String fingerprint(Path master, SandboxSettings settings) throws IOException {
        SessionOptions session = settings.session();
        Fingerprint fingerprint = new Fingerprint()
                // Every saved fingerprint starts with this. Litmus's version is left out, so that marks outlast an
                // upgrade.
                .add("null")
                .add(Runtime.version().feature())
                .add(List.of(
                        session.testTimeout(), session.cellTimeout(), session.compilerOptions(), session.jvmOptions()))
                .add(List.of(
                        new TreeMap<>(session.environment()),
                        settings.data().shown().keySet(),
                        settings.heapMegabytes()))
                .add(settings.bubblewrap().isPresent())
                .addContent(master);
        settings.data()
                .hidden()
                .forEach((place, bytes) -> fingerprint.add(place).addBytes(bytes));
        for (Path input : settings.inputs()) {
            fingerprint.addContent(input);
        }
        return fingerprint.toString();
    }
}
