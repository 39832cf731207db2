package litmus.internal.repl;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.journal.Effects;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;

/** Knows which definitions are in force at the end of a saved file so far, and adds the ones that its code needs. */
final class SavedDefinitions {
    private final Timeline timeline;
    private final CellList cells;
    private final Map<String, JournalEntry.Defined> inForce = new HashMap<>();

    SavedDefinitions(Timeline timeline, CellList cells) {
        this.timeline = timeline;
        this.cells = cells;
    }

    /** Writes those of these methods and classes that are not in force, in the order in which they were typed. */
    void require(List<JournalEntry.Defined> definitions) {
        for (JournalEntry.Defined defined : missingAmong(definitions)) {
            cells.add(CellList.textOf(timeline.part(defined)), timeline.cellAt(timeline.declared(defined)));
            noteDeclared(defined);
        }
    }

    /** As {@link #require}, but replaces none, as the code below may still need that. */
    void requireIfAbsent(List<JournalEntry.Defined> definitions) {
        require(definitions.stream()
                .filter(defined -> !inForce.containsKey(defined.id()))
                .toList());
    }

    /** Brings all that the file has defined, and all that these ids lead to, to what they were at this moment. */
    void updateTo(long moment, Set<String> ids) {
        require(timeline.reach(StateUse.union(inForce.keySet(), ids), moment));
    }

    List<JournalEntry.Defined> missingAmong(List<JournalEntry.Defined> definitions) {
        return definitions.stream()
                .filter(defined -> !Symbols.isVariable(defined.id()) && !isInForce(defined))
                .sorted(Comparator.comparingLong(timeline::declared))
                .toList();
    }

    /** For a definition that other text of the file declares. */
    void noteDeclared(JournalEntry.Defined defined) {
        inForce.put(defined.id(), defined);
    }

    /** Returns whether the file had a definition of this name. */
    boolean drop(String name) {
        return inForce.keySet().removeIf(id -> Symbols.nameOf(id).equals(name));
    }

    /** Has each class with static fields declared again before its next use, which starts those fields afresh. */
    void forgetStaticState() {
        inForce.values().removeIf(Effects::hasStaticState);
    }

    private boolean isInForce(JournalEntry.Defined defined) {
        JournalEntry.Defined current = inForce.get(defined.id());
        return current != null && current.part().equals(defined.part());
    }
}
