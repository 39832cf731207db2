package litmus.internal.tspec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import litmus.internal.diff.LineDiff;
import litmus.internal.process.Deadline;
import litmus.internal.tspec.match.ExpectationCheck;
import litmus.internal.tspec.match.StreamExcerpt;
import litmus.internal.tspec.match.TranscriptMatcher;
import litmus.internal.tspec.match.TranscriptReviser;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.Command;
import litmus.internal.tspec.syntax.Command.ShorthandCommand;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.Escapes;
import litmus.internal.tspec.syntax.ExpectedLine;
import litmus.internal.tspec.syntax.Keyword;
import litmus.result.DiffLine;
import litmus.result.Failure;
import litmus.result.Location;

/** Builds a {@link Failure} for each way in which a command's outcome differs from what was expected. */
final class MismatchFailures {
    /** Bytes shown before the first that differs. */
    private static final int CONTEXT_BYTES = 40;

    private static final int SHOWN_LINE_LENGTH = 1_000;

    private final Spec spec;
    private final CommandSettings settings;

    MismatchFailures(Spec spec, CommandSettings settings) {
        this.spec = spec;
        this.settings = settings;
    }

    Failure ofStatus(CommandOutcome outcome) {
        Command command = outcome.command;
        String message = "expected exit status " + outcome.expectedStatus() + ", got " + outcome.status;
        return Failure.of(
                        "return",
                        message,
                        spec.locate(command.field(Keyword.RETURN).orElse(command.head())))
                .withNotes(
                        command instanceof ShorthandCommand ? MismatchNotes.onShellStatus(outcome.status) : List.of());
    }

    Failure ofTranscript(ShorthandCommand command, CommandOutcome outcome) {
        Bytes head = outcome.stdout.head();
        boolean whole = outcome.stdout.isWhole();
        List<ExpectedLine> expected = command.expected().lines();
        List<ExpectedLine> revised = TranscriptReviser.of(expected, head, Deadline.after(outcome.deadline.limit()));
        List<String> notes = new ArrayList<>(whole ? MismatchNotes.onTranscript(command.expected(), head) : List.of());
        if (outcome.skippedPattern) {
            notes.add("A line of over " + (TranscriptMatcher.LINE_LIMIT >> 20) + " MB matches no (glob) or (re).");
        }
        return Failure.of("output", "the output differs" + sizeIfCut(outcome.stdout), spec.locate(command.head()))
                .withDiff(diff(shown(expected), shown(revised)))
                .withNotes(notes);
    }

    Failure of(ExpectationCheck check) {
        Directive directive = check.directive();
        Keyword keyword = directive.keyword();
        String type = keyword.name().toLowerCase(Locale.ROOT);
        Location location = spec.locate(directive);
        if (keyword == Keyword.FILE_MISSING) {
            return Failure.of(type, check.subject() + " exists, and should not", location);
        }
        if (check.found() == ExpectationCheck.Found.NOTHING) {
            return Failure.of(type, check.subject() + " does not exist", location)
                    .withNotes(MismatchNotes.onMissingPath(check.subject(), settings.folder()));
        }
        if (check.found() != ExpectationCheck.Found.FILE) {
            String kind =
                    check.found() == ExpectationCheck.Found.OTHER ? " is not a regular file" : " is a broken link";
            return Failure.of(type, check.subject() + kind, location);
        }
        Bytes expected = directive.payload();
        Bytes actual = check.excerpt().head();
        String message = keyword.isSearch()
                ? " does not contain " + quote(expected, 0) + (actual.length() == 0 ? "; it is empty" : "")
                : firstDifference(expected, actual);
        return Failure.of(type, check.subject() + message + sizeIfCut(check.excerpt()), location)
                .withDiff(diff(
                        shown(expected, keyword.isExact()),
                        shown(actual, check.excerpt().isWhole())))
                .withNotes(check.excerpt().isWhole() ? MismatchNotes.onPayload(directive, actual) : List.of());
    }

    private String firstDifference(Bytes expected, Bytes actual) {
        int at = Arrays.mismatch(expected.array(), actual.array());
        int from = Math.max(0, at - CONTEXT_BYTES);
        while (from > 0 && (expected.octets().charAt(from) & 0xC0) == 0x80) {
            from--;
        }
        return " differs at byte " + at + ": expected " + quote(expected, from) + ", got " + quote(actual, from);
    }

    private String quote(Bytes bytes, int from) {
        int to = Math.min(bytes.length(), from + 3 * CONTEXT_BYTES);
        Bytes part = bytes.slice(from, to);
        String quoted = settings.escape() ? Escapes.quote(part) : '"' + part.text() + '"';
        return (from > 0 ? "..." : "") + quoted + (to < bytes.length() ? "..." : "");
    }

    private static String sizeIfCut(StreamExcerpt excerpt) {
        return excerpt.isWhole() ? "" : " (of its " + Bytes.inWords(excerpt.total()) + ", the diff covers the start)";
    }

    private List<String> shown(List<ExpectedLine> lines) {
        return lines.stream().map(line -> line.shown(settings.escape())).toList();
    }

    private List<String> shown(Bytes bytes, boolean marksEnd) {
        List<String> shown = new ArrayList<>();
        for (Bytes line : bytes.lines()) {
            Bytes text = line.withoutNewline();
            String end = marksEnd && !line.endsLine() ? ExpectedLine.NO_EOL : "";
            shown.add((settings.escape() ? Escapes.escapeLine(text) : text.text()) + end);
        }
        return shown;
    }

    private static List<DiffLine> diff(List<String> expected, List<String> actual) {
        return LineDiff.between(expected, actual).stream()
                .map(line -> line.text().length() <= SHOWN_LINE_LENGTH
                        ? line
                        : new DiffLine(line.kind(), line.text().substring(0, SHOWN_LINE_LENGTH) + "..."))
                .toList();
    }
}
