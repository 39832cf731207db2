package litmus.internal.tspec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.process.Deadline;
import litmus.internal.tspec.match.ExpectationCheck;
import litmus.internal.tspec.match.StreamExcerpt;
import litmus.internal.tspec.match.TranscriptReviser;
import litmus.internal.tspec.syntax.ByteEdit;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.Command;
import litmus.internal.tspec.syntax.Command.ShorthandCommand;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.Directive.DirectiveSpan;
import litmus.internal.tspec.syntax.ExpectedLine;
import litmus.internal.tspec.syntax.Keyword;
import litmus.internal.tspec.syntax.ParsedSpec;
import litmus.internal.tspec.syntax.Transcript;

/** Collects the edits that make a spec expect what happened. An expectation that held is left as it is. */
final class SpecRecorder {
    /** The most bytes of one stream or file that are written into a spec. */
    static final int LIMIT = 1 << 20;

    private static final String TOO_LONG = " is over " + (LIMIT >> 20) + " MB";

    private final ParsedSpec parsed;
    private final Bytes source;
    private final boolean isCell;
    private final List<ByteEdit> edits = new ArrayList<>();

    /** A cell holds only text, so it cannot take every payload. */
    SpecRecorder(Spec spec, boolean isCell) {
        this.parsed = spec.parsed();
        this.source = parsed.source();
        this.isCell = isCell;
    }

    int editCount() {
        return edits.size();
    }

    Bytes recorded() {
        return parsed.edited(edits);
    }

    /** Records all of a command or none of it, in which case it gives the reason. */
    Optional<String> record(CommandOutcome outcome) {
        List<ExpectationCheck> failed =
                outcome.checks.stream().filter(check -> !check.passed()).toList();
        boolean hasNoExpectations = outcome.command.fields().stream().noneMatch(SpecRecorder::isExpectation)
                && !(outcome.command instanceof ShorthandCommand);
        Map<String, StreamExcerpt> payloads = new LinkedHashMap<>();
        failed.stream()
                .filter(SpecRecorder::needsPayload)
                .forEach(check -> payloads.put(check.subject(), check.excerpt()));
        if (hasNoExpectations) {
            payloads.put("stdout", outcome.stdout);
            payloads.put("stderr", outcome.stderr);
        }
        Optional<String> obstacle = !outcome.transcriptMatches && !outcome.stdout.isWhole()
                ? Optional.of("the output" + TOO_LONG)
                : obstacle(payloads);
        if (obstacle.isEmpty()) {
            if (outcome.command instanceof ShorthandCommand shorthand) {
                recordTranscript(shorthand, outcome);
            } else {
                recordProgram(outcome, hasNoExpectations);
            }
            recordChecks(outcome, failed);
        }
        return obstacle;
    }

    private static boolean isExpectation(Directive field) {
        return field.keyword() == Keyword.RETURN
                || field.keyword().checksStream()
                || field.keyword().checksFile();
    }

    private static boolean needsPayload(ExpectationCheck check) {
        return check.found() == ExpectationCheck.Found.FILE
                && check.directive().keyword().form() != Keyword.DirectiveForm.PATH;
    }

    private Optional<String> obstacle(Map<String, StreamExcerpt> payloads) {
        for (Map.Entry<String, StreamExcerpt> payload : payloads.entrySet()) {
            Bytes bytes = payload.getValue().head();
            if (!payload.getValue().isWhole()) {
                return Optional.of(payload.getKey() + TOO_LONG);
            }
            if (isCell
                    && (!bytes.isUtf8()
                            || bytes.octets().contains("\r")
                            || bytes.octets().contains("\0"))) {
                return Optional.of(payload.getKey() + " holds bytes that a cell cannot. Use the \"$ \" shorthand.");
            }
        }
        return Optional.empty();
    }

    private void recordProgram(CommandOutcome outcome, boolean hasNoExpectations) {
        List<Directive> fields = outcome.command.fields();
        DirectiveSpan last = fields.get(fields.size() - 1).span();
        StringBuilder added = new StringBuilder();
        if (outcome.status != outcome.expectedStatus()) {
            Optional<Directive> written = outcome.command.field(Keyword.RETURN);
            DirectiveSpan span = written.map(Directive::span).orElse(last);
            Directive returns = new Directive(Keyword.RETURN, new Bytes("" + outcome.status), Bytes.NONE, span);
            if (written.isPresent()) {
                replace(span, returns.print());
            } else {
                added.append(returns.print().octets());
            }
        }
        for (Keyword stream : hasNoExpectations ? List.of(Keyword.STDOUT, Keyword.STDERR) : List.<Keyword>of()) {
            Bytes printed = (stream == Keyword.STDOUT ? outcome.stdout : outcome.stderr).head();
            if (printed.length() > 0) {
                added.append(
                        new Directive(stream, Bytes.NONE, printed, last).print().octets());
            }
        }
        if (!added.isEmpty()) {
            insertAfter(outcome.command, added.toString());
        }
    }

    /** Adds lines below the program and its arguments, which no other edit touches. */
    private void insertAfter(Command command, String lines) {
        Directive above = command.fields().stream()
                .filter(field -> !isExpectation(field))
                .reduce((first, second) -> second)
                .orElseThrow();
        DirectiveSpan span = above.span();
        boolean lacksNewline = !source.octets().startsWith("\n", span.end() - 1)
                || (above.payload().length() > 0
                        && span.end() == span.payloadStart() + above.payload().length());
        edits.add(new ByteEdit(span.end(), span.end(), new Bytes(lacksNewline ? "\n" + lines : lines)));
    }

    private void recordChecks(CommandOutcome outcome, List<ExpectationCheck> failed) {
        Set<String> exact = new HashSet<>();
        outcome.checks.stream()
                .filter(check -> check.directive().keyword().isExact())
                .forEach(check -> exact.add(identity(check)));
        for (ExpectationCheck check : failed) {
            Directive directive = check.directive();
            boolean repeats = needsPayload(check) && directive.keyword().isSearch() && !exact.add(identity(check));
            Bytes payload = needsPayload(check) ? check.excerpt().head() : Bytes.NONE;
            replace(
                    directive.span(),
                    repeats
                            ? Bytes.NONE
                            : directive.with(passingKeyword(check), payload).print());
        }
    }

    private static String identity(ExpectationCheck check) {
        return check.directive().keyword().checksFile() + check.subject();
    }

    /**
     * The keyword under which a failed check would pass. A failed search becomes an exact check, because there is no
     * telling which part of the new text matters.
     */
    private static Keyword passingKeyword(ExpectationCheck check) {
        Keyword keyword = check.directive().keyword();
        if (keyword.checksStream()) {
            return keyword.checksStdout() ? Keyword.STDOUT : Keyword.STDERR;
        }
        if (needsPayload(check)) {
            return Keyword.FILE_EQUALS;
        }
        return check.found() == ExpectationCheck.Found.NOTHING ? Keyword.FILE_MISSING : Keyword.FILE_EXISTS;
    }

    private void recordTranscript(ShorthandCommand command, CommandOutcome outcome) {
        if (outcome.transcriptMatches && outcome.status == outcome.expectedStatus()) {
            return;
        }
        Transcript expected = command.expected();
        boolean hasOptionalLines = expected.blankLines() > 0 && !expected.hasStatusLine();
        List<ExpectedLine> revised = outcome.transcriptMatches && !(hasOptionalLines && outcome.stdout.isWhole())
                ? expected.lines()
                : TranscriptReviser.of(
                        expected.lines(), outcome.stdout.head(), Deadline.after(outcome.deadline.limit()));
        List<String> lines = new ArrayList<>();
        revised.forEach(line -> lines.add(line.written().octets()));
        if (outcome.status != 0 || (!lines.isEmpty() && !Transcript.canEnd(lines.get(lines.size() - 1)))) {
            lines.add("[" + outcome.status + "]");
        }
        if (!revised.isEmpty() && Transcript.continuesCommand(lines.get(0))) {
            lines.set(0, revised.get(0).withPromptEscaped().octets());
        }
        lines.addAll(Collections.nCopies(expected.blankLines(), ""));
        DirectiveSpan span = command.head().span();
        int start = span.payloadStart();
        StringBuilder text = new StringBuilder(source.octets().startsWith("\n", start - 1) ? "" : "\n");
        lines.forEach(line -> text.append(line).append('\n'));
        edits.add(new ByteEdit(start, span.end(), new Bytes(text.toString())));
    }

    private void replace(DirectiveSpan span, Bytes replacement) {
        edits.add(new ByteEdit(span.start(), span.end(), replacement));
    }
}
