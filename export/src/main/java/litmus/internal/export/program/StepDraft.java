package litmus.internal.export.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.journal.Action;
import litmus.internal.journal.Timeline;

/** The statements that are to share one step: neighbours in a cell, whose names mean the same. */
final class StepDraft {
    /** A method's code may take 65,535 bytes, and a check makes several of each character. */
    private static final int MAX_CHARACTERS = 5_000;

    private final List<StepWriter.Line> lines = new ArrayList<>();
    private final Map<NamespacedName, NameTarget> meanings = new HashMap<>();
    private int size;

    boolean accepts(StepWriter.Line line, NotebookHistory history) {
        Timeline timeline = history.timeline();
        return isEmpty()
                || (size < MAX_CHARACTERS
                        && timeline.cellAt(first().moment())
                                .equals(timeline.cellAt(line.action().moment()))
                        && !history.failedAsAllowed(line.action())
                        && line.meanings().entrySet().stream()
                                .allMatch(name ->
                                        name.getValue().equals(meanings.getOrDefault(name.getKey(), name.getValue()))));
    }

    void add(StepWriter.Line line) {
        lines.add(line);
        meanings.putAll(line.meanings());
        size += line.code().length();
    }

    void clear() {
        lines.clear();
        meanings.clear();
        size = 0;
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    Action first() {
        return lines.get(0).action();
    }

    Map<NamespacedName, NameTarget> meanings() {
        return meanings;
    }

    String statements() {
        return lines.stream().map(StepWriter.Line::code).collect(Collectors.joining("\n"));
    }
}
