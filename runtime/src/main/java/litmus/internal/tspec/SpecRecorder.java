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
import litmus.internal.tspec.match.Check;
import litmus.internal.tspec.match.Excerpt;
import litmus.internal.tspec.match.Revision;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.Command;
import litmus.internal.tspec.syntax.Command.Shorthand;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.Directive.Place;
import litmus.internal.tspec.syntax.Edit;
import litmus.internal.tspec.syntax.ExpectedLine;
import litmus.internal.tspec.syntax.Keyword;
import litmus.internal.tspec.syntax.Reading;
import litmus.internal.tspec.syntax.Transcript;

/** Collects the edits that make a spec expect what happened. An expectation that held is left as it is. */
final class SpecRecorder {
    /** The most bytes of one stream or file that are written into a spec. */
    static final int LIMIT = 1 << 20;

    private static final String TOO_LONG = " is over " + (LIMIT >> 20) + " MB";

    private final Reading reading;
    private final Bytes source;
    private final boolean isCell;
    private final List<Edit> edits = new ArrayList<>();

    /** A cell holds only text, so it cannot take every payload. */
    SpecRecorder(Spec spec, boolean isCell) {
        this.reading = spec.reading();
        this.source = reading.source();
        this.isCell = isCell;
    }

    int editCount() {
        return edits.size();
    }

    Bytes recorded() {
        return reading.edited(edits);
    }

    /** Records all of a command or none of it, in which case it gives the reason. */
    Optional<String> record(Outcome outcome) {
        List<Check> stale =
                outcome.checks.stream().filter(check -> !check.passed()).toList();
        boolean isBare = outcome.command.fields().stream().noneMatch(SpecRecorder::isExpectation)
                && !(outcome.command instanceof Shorthand);
        Map<String, Excerpt> payloads = new LinkedHashMap<>();
        stale.stream()
                .filter(SpecRecorder::needsPayload)
                .forEach(check -> payloads.put(check.subject(), check.excerpt()));
        if (isBare) {
            payloads.put("stdout", outcome.stdout);
            payloads.put("stderr", outcome.stderr);
        }
        Optional<String> obstacle = !outcome.transcriptMatches && !outcome.stdout.isWhole()
                ? Optional.of("the output" + TOO_LONG)
                : obstacle(payloads);
        if (obstacle.isEmpty()) {
            if (outcome.command instanceof Shorthand shorthand) {
                recordTranscript(shorthand, outcome);
            } else {
                recordProgram(outcome, isBare);
            }
            recordChecks(outcome, stale);
        }
        return obstacle;
    }

    private static boolean isExpectation(Directive field) {
        return field.keyword() == Keyword.RETURN
                || field.keyword().checksStream()
                || field.keyword().checksFile();
    }

    private static boolean needsPayload(Check check) {
        return check.found() == Check.Found.FILE && check.directive().keyword().form() != Keyword.Form.PATH;
    }

    private Optional<String> obstacle(Map<String, Excerpt> payloads) {
        for (Map.Entry<String, Excerpt> payload : payloads.entrySet()) {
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

    private void recordProgram(Outcome outcome, boolean isBare) {
        List<Directive> fields = outcome.command.fields();
        Place last = fields.get(fields.size() - 1).place();
        StringBuilder added = new StringBuilder();
        if (outcome.status != outcome.expectedStatus()) {
            Optional<Directive> written = outcome.command.field(Keyword.RETURN);
            Place place = written.map(Directive::place).orElse(last);
            Directive returns = new Directive(Keyword.RETURN, new Bytes("" + outcome.status), Bytes.NONE, place);
            if (written.isPresent()) {
                replace(place, returns.print());
            } else {
                added.append(returns.print().octets());
            }
        }
        for (Keyword stream : isBare ? List.of(Keyword.STDOUT, Keyword.STDERR) : List.<Keyword>of()) {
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
        Place place = above.place();
        boolean lacksNewline = !source.octets().startsWith("\n", place.end() - 1)
                || (above.payload().length() > 0
                        && place.end() == place.payloadStart() + above.payload().length());
        edits.add(new Edit(place.end(), place.end(), new Bytes(lacksNewline ? "\n" + lines : lines)));
    }

    private void recordChecks(Outcome outcome, List<Check> stale) {
        Set<String> exact = new HashSet<>();
        outcome.checks.stream()
                .filter(check -> check.directive().keyword().isExact())
                .forEach(check -> exact.add(identity(check)));
        for (Check check : stale) {
            Directive directive = check.directive();
            boolean repeats = needsPayload(check) && directive.keyword().isSearch() && !exact.add(identity(check));
            Bytes payload = needsPayload(check) ? check.excerpt().head() : Bytes.NONE;
            replace(
                    directive.place(),
                    repeats
                            ? Bytes.NONE
                            : directive.with(truthful(check), payload).print());
        }
    }

    private static String identity(Check check) {
        return check.directive().keyword().checksFile() + check.subject();
    }

    /** Nothing tells which part of the new text matters, so a search that failed becomes an exact check. */
    private static Keyword truthful(Check check) {
        Keyword keyword = check.directive().keyword();
        if (keyword.checksStream()) {
            return keyword.checksStdout() ? Keyword.STDOUT : Keyword.STDERR;
        }
        if (needsPayload(check)) {
            return Keyword.FILE_EQUALS;
        }
        return check.found() == Check.Found.NOTHING ? Keyword.FILE_MISSING : Keyword.FILE_EXISTS;
    }

    private void recordTranscript(Shorthand command, Outcome outcome) {
        if (outcome.transcriptMatches && outcome.status == outcome.expectedStatus()) {
            return;
        }
        Transcript expected = command.expected();
        boolean hasOptionalLines = expected.blankLines() > 0 && !expected.hasStatusLine();
        List<ExpectedLine> revised = outcome.transcriptMatches && !(hasOptionalLines && outcome.stdout.isWhole())
                ? expected.lines()
                : Revision.of(expected.lines(), outcome.stdout.head(), Deadline.after(outcome.deadline.limit()));
        List<String> lines = new ArrayList<>();
        revised.forEach(line -> lines.add(line.written().octets()));
        if (outcome.status != 0 || (!lines.isEmpty() && !Transcript.canEnd(lines.get(lines.size() - 1)))) {
            lines.add("[" + outcome.status + "]");
        }
        if (!revised.isEmpty() && Transcript.continuesCommand(lines.get(0))) {
            lines.set(0, revised.get(0).disguised().octets());
        }
        lines.addAll(Collections.nCopies(expected.blankLines(), ""));
        Place place = command.head().place();
        int start = place.payloadStart();
        StringBuilder text = new StringBuilder(source.octets().startsWith("\n", start - 1) ? "" : "\n");
        lines.forEach(line -> text.append(line).append('\n'));
        edits.add(new Edit(start, place.end(), new Bytes(text.toString())));
    }

    private void replace(Place place, Bytes replacement) {
        edits.add(new Edit(place.start(), place.end(), replacement));
    }
}
