package litmus.internal.export.history;

import java.util.Set;
import java.util.TreeSet;
import litmus.internal.export.subject.ExportInput;
import litmus.internal.export.subject.ExportNotes;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;

/** Refuses the actions that a project needs and no program can repeat. */
record ActionChecker(NotebookHistory history, ExportInput input, ExportNotes remarks) {
    void report() {
        history.actions().forEach(this::judge);
    }

    private void judge(Action action) {
        if (action.ending() == Action.Ending.CUT_SHORT) {
            remarks.refuse(
                    action.location(), "this was cut short, and later code sees what it left. Run the cells again.");
        } else if (action instanceof Action.Plain plain) {
            judgeStatement(plain);
        } else if (action instanceof Action.Test test && test.isReported()) {
            test.test()
                    .block()
                    .flatMap(block -> block.fault())
                    .map(Problem::message)
                    .ifPresent(fault -> remarks.refuse(action.location(), fault));
            Set<String> ids = new TreeSet<>(test.uses());
            ids.addAll(test.test().reached());
            requireTheSameMethods("this test", test, ids);
        }
    }

    private void judgeStatement(Action.Plain plain) {
        if (input.isLive() && plain.part().text().matches("(?s).*\\bSystem\\.in\\b.*")) {
            remarks.refuse(
                    plain.location(), "this reads the keyboard, which a build has none of. In a test, use WITH_INPUT.");
        } else if (plain.ending() == Action.Ending.FAILED) {
            // With the newer method its step might pass, and the build with it.
            requireTheSameMethods("this failing statement", plain, plain.uses());
        }
    }

    private void requireTheSameMethods(String what, Action action, Set<String> ids) {
        for (JournalEntry.Defined reached : history.timeline().reach(ids, action.moment())) {
            if (history.timeline().is(Part.Kind.TYPE, reached)) {
                String type = history.timeline().part(reached).name();
                history.versions()
                        .changedUnder(reached, action.moment())
                        .ifPresent(method -> remarks.refuse(
                                action.location(),
                                what + " needs " + type + " to call an older " + method
                                        + ", and in a program a class calls only one. Declare " + type
                                        + " again where " + method + " is."));
            }
        }
    }
}
