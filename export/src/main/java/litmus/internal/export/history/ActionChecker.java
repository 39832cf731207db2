package litmus.internal.export.history;

import java.util.Set;
import java.util.TreeSet;
import litmus.internal.compile.StateUse;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.journal.Action;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;

/** Refuses the actions that a project needs and no program can repeat. */
record ActionChecker(Timeline timeline, Versions versions, ExportInput input, ExportNotes notes) {

    void check(Action action) {
        if (action.ending() == Action.Ending.CUT_SHORT) {
            notes.refuse(
                    action.location(), "this was cut short, and later code sees what it left. Run the cells again.");
        } else if (action instanceof Action.Plain plain) {
            checkStatement(plain);
        } else if (action instanceof Action.Test test && test.isReported()) {
            test.test()
                    .block()
                    .flatMap(block -> block.fault())
                    .map(Problem::message)
                    .ifPresent(fault -> notes.refuse(action.location(), fault));
            Set<String> ids = new TreeSet<>(test.uses());
            ids.addAll(test.test().reached());
            requireTheSameMethods("this test", test, ids);
        }
    }

    private void checkStatement(Action.Plain plain) {
        if (input.isLive() && plain.usage().state().has(StateUse.Trait.READS_KEYBOARD)) {
            notes.refuse(
                    plain.location(), "this reads the keyboard, which a build has none of. In a test, use WITH_INPUT.");
        } else if (plain.ending() == Action.Ending.FAILED
                && !input.mayFail(timeline.cellAt(plain.moment()).cell())) {
            // With the newer method its step might pass, and the build with it.
            requireTheSameMethods("this failing statement", plain, plain.uses());
        }
    }

    private void requireTheSameMethods(String what, Action action, Set<String> ids) {
        for (JournalEntry.Defined reached : timeline.reach(ids, action.moment())) {
            if (timeline.is(Part.Kind.TYPE, reached)) {
                String type = timeline.part(reached).name();
                versions.replacedMethodCalledBy(reached, action.moment())
                        .ifPresent(method -> notes.refuse(
                                action.location(),
                                what + " needs " + type + " to call an older " + method
                                        + ", and in a program a class calls only one. Declare " + type
                                        + " again where " + method + " is."));
            }
        }
    }
}
