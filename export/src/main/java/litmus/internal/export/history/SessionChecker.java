package litmus.internal.export.history;

import java.util.List;
import java.util.Optional;
import litmus.check.CheckForm;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.journal.Action;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalCell;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.TestRecord;
import litmus.internal.journal.Timeline;
import litmus.internal.language.Construct;
import litmus.internal.result.FailureKind;
import litmus.internal.source.Part;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/** Refuses the tests, definitions and cells of a session that have no form in a program. */
record SessionChecker(Timeline timeline, ExportedMagics magics, ExportInput input, ExportNotes notes) {

    void check(List<Action> actions) {
        for (Journal.Dated dated : timeline.entries()) {
            if (dated.entry() instanceof JournalEntry.Closed closed) {
                closed.replay().unrepeatable().forEach(this::refuseUnrepeatable);
                closed.tests().stream().filter(test -> !test.isOfProject()).forEach(this::checkTest);
                if (!input.isLive()) {
                    timeline.allAt(dated.moment() - 1).forEach(this::checkDefinition);
                }
            }
        }
        // The user of a live session has seen its errors, and gone on.
        if (!input.isLive()) {
            timeline.cells().forEach(run -> run.error().ifPresent(error -> checkCell(run, error, actions)));
        }
    }

    private void refuseUnrepeatable(TestInfo test) {
        refuse(
                test,
                "runs on a variable that a later cell declares again, and on static fields, which a program cannot set back."
                        + " Keep one declaration of that variable.");
    }

    private void checkTest(TestRecord test) {
        TestInfo info = test.info();
        test.result().flatMap(SessionChecker::obstacle).ifPresent(reason -> refuse(info, reason));
        test.block().stream()
                .flatMap(block -> block.words().stream())
                .filter(word ->
                        hidesACheck(word, timeline.endOfCell(test.declared())) || hidesACheck(word, timeline.end()))
                .sorted()
                .forEach(word -> refuse(
                        info,
                        "uses " + word + ", which the notebook's own " + word
                                + " would hide in a project. Rename that."));
        if (test.block().isEmpty()
                && magics.placeOf(test).isEmpty()
                && test.unreached().isEmpty()) {
            notes.refuse(info.location(), "\"" + info.name() + "\" is a test of a kind that only a session can run.");
        }
    }

    /** In a session, no method or import hides such a word from a test. */
    private boolean hidesACheck(String word, long moment) {
        boolean isOfTheLanguage = CheckForm.named(word).isPresent()
                || Construct.named(word)
                        .filter(each -> each.kind() != Construct.Kind.CAPTURE)
                        .isPresent();
        return isOfTheLanguage
                && (timeline.named(word, moment).stream().anyMatch(own -> timeline.is(Part.Kind.METHOD, own))
                        || timeline.importsAt(moment).stream()
                                .anyMatch(text -> text.endsWith("." + word) && !text.startsWith("static litmus.")));
    }

    private void refuse(TestInfo test, String reason) {
        notes.refuse(test.location(), "the test \"" + test.name() + "\" " + reason);
    }

    private static Optional<String> obstacle(TestResult result) {
        if (result.status() == Status.WAITING) {
            return Optional.of("cannot compile yet: it " + result.reason() + ".");
        } else if (result.status() == Status.STALE) {
            return Optional.of("has no verdict on the code as it stands: " + result.reason() + ".");
        }
        return result.failures().stream()
                .flatMap(failure ->
                        FailureKind.of(failure)
                                .flatMap(SessionChecker::describe)
                                .map(what -> what + failure.message())
                                .stream())
                .findFirst();
    }

    /** Empty for a failure that a JUnit test can have too. */
    private static Optional<String> describe(FailureKind kind) {
        return switch (kind) {
            case COMPILE -> Optional.of("does not compile: ");
            case USAGE -> Optional.of("is written wrongly: ");
            case EXIT, CRASH -> Optional.of("ends its JVM, which would end the build: ");
            default -> Optional.empty();
        };
    }

    private void checkDefinition(JournalEntry.Defined defined) {
        if (defined.problem().startsWith("it needs")
                && !input.mayFail(timeline.cellAt(timeline.declared(defined)).cell())) {
            notes.refuse(
                    timeline.part(defined).location(),
                    defined.id() + " does not compile, as " + defined.problem() + ".");
        }
    }

    private void checkCell(JournalCell run, CellError error, List<Action> actions) {
        boolean isStopped = error.kind() == CellError.Kind.TIMEOUT || error.kind() == CellError.Kind.INTERRUPTED;
        if (error.kind() == CellError.Kind.RED_TESTS || (input.mayFail(run.cell()) && !isStopped)) {
            return;
        }
        Location start = run.cell().start();
        String cause = error.lines().get(0);
        boolean hasFailingStep = actions.stream()
                .anyMatch(action -> action.ending() == Action.Ending.FAILED
                        && timeline.cellAt(action.moment()).equals(run));
        if (hasFailingStep) {
            notes.note(
                    start,
                    "the cell fails, and so will its step. Nothing after that in the cell is exported. " + cause);
        } else {
            String what = error.kind() == CellError.Kind.COMPILE ? "does not compile" : "did not run to its end";
            notes.refuse(
                    error.location().equals(Location.UNKNOWN) ? start : error.location(),
                    "the cell " + what + ". " + cause);
        }
    }
}
