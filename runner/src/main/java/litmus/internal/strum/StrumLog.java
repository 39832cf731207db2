package litmus.internal.strum;

import java.util.List;
import java.util.function.Consumer;
import litmus.internal.report.FailureText;
import litmus.internal.report.ResultText;
import litmus.internal.report.Visible;
import litmus.internal.tspec.SpecException;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.result.TestResult;

/** Lines in strum's form, as in {@code [STRUM] INFO:  parser/test.tspec::empty   pass}. */
final class StrumLog {
    private static final int NAME_WIDTH = 61;
    private static final String INDENT = "    ";

    private final StrumOptions options;
    private final Consumer<String> out;

    StrumLog(StrumOptions options, Consumer<String> out) {
        this.options = options;
        this.out = out;
    }

    void line(Level level, String text) {
        if (shows(level)) {
            out.accept(prefix(level) + Visible.line(text));
        }
    }

    RunTotals cannotRun(String message) {
        message.lines().forEach(text -> line(Level.ERROR, text));
        return RunTotals.UNRUN_FILE;
    }

    RunTotals malformed(String file, SpecException malformed) {
        for (Failure problem : malformed.problems()) {
            Location at = problem.location();
            line(Level.ERROR, file + (at.cell() > 0 ? ", " + at : ":" + at.line()) + ": " + problem.message());
            problem.notes().forEach(note -> detail(Level.ERROR, 1, "NOTE: " + note));
        }
        return RunTotals.UNRUN_FILE;
    }

    /** @param rewritten whether a failed test's expectations have been replaced */
    RunTotals result(String file, TestResult result, boolean rewritten) {
        RunTotals totals = RunTotals.FAILED;
        Level level = Level.ERROR;
        String word = options.palette().status(Status.FAILED, "fail");
        if (result.status() == Status.PASSED) {
            totals = RunTotals.PASSED;
            level = Level.INFO;
            word = options.palette().status(Status.PASSED, "pass");
        } else if (result.status() == Status.FAILED && rewritten) {
            totals = RunTotals.RECORDED;
            level = Level.WARN;
            word = options.palette().status(Status.STALE, "recorded");
        }
        if (shows(level)) {
            String name = Visible.line(file + "::" + result.name());
            out.accept(prefix(level) + name + " ".repeat(Math.max(0, NAME_WIDTH - name.length()) + 2) + word);
        }
        details(result, level == Level.INFO ? Level.VERBOSE : level);
        line(Level.TRACE, "took " + Math.round(result.seconds() * 1000) + " ms");
        return totals;
    }

    private void details(TestResult result, Level level) {
        if (!shows(level)) {
            return;
        }
        List<Failure> failures = result.failures();
        int next = 0;
        for (SectionResult command : result.sections()) {
            boolean isShorthand = command.name().startsWith("$ ");
            String skipped = command.status() == Status.SKIPPED ? " (skipped)" : "";
            detail(level, 1, (isShorthand ? "" : "command ") + command.name() + skipped);
            for (SectionResult expectation : command.children()) {
                detail(Level.VERBOSE, 2, (expectation.status().isRed() ? "fail: " : "ok: ") + expectation.name());
            }
            while (command.status().isRed() && next < failures.size() && isIn(command, failures.get(next))) {
                failure(failures.get(next++), level);
            }
        }
        failures.subList(next, failures.size()).forEach(failure -> failure(failure, level));
        ResultText.output(result, options.palette()).forEach(text -> out.accept(INDENT + text));
    }

    private static boolean isIn(SectionResult command, Failure failure) {
        return failure.sections().equals(List.of(command.name()));
    }

    private void failure(Failure failure, Level level) {
        Failure bare = failure.within(List.of(), List.of());
        List<String> lines = FailureText.of(bare, Location.UNKNOWN, options.palette());
        if (shows(level)) {
            lines.forEach(text -> out.accept(INDENT.repeat(2) + text));
        }
    }

    private void detail(Level level, int depth, String text) {
        if (shows(level)) {
            out.accept(INDENT.repeat(depth) + Visible.line(text));
        }
    }

    private boolean shows(Level level) {
        return level.compareTo(options.level()) >= 0;
    }

    private String prefix(Level level) {
        String label = level + ":";
        String painted = switch (level) {
            case TRACE, DEBUG, VERBOSE -> options.palette().faint(label);
            case INFO -> label;
            case WARN -> options.palette().status(Status.STALE, label);
            case ERROR, FATAL -> options.palette().status(Status.FAILED, label);
        };
        return "[STRUM] " + painted + " ".repeat(Math.max(1, "ERROR: ".length() - label.length()));
    }
}
