package litmus.export.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import litmus.export.story.Action;
import litmus.export.story.Meaning;
import litmus.export.story.Slot;
import litmus.export.story.Timeline;

/** The statements that are to share one step: neighbours in a cell, whose names mean the same. */
final class StepDraft {
    /** A method's code may take 65,535 bytes, and a check makes several of each character. */
    private static final int MAX_CHARACTERS = 5_000;

    private final List<Steps.Line> lines = new ArrayList<>();
    private final Map<Slot, Meaning> meanings = new HashMap<>();
    private int size;

    boolean accepts(Steps.Line line, Timeline timeline) {
        return isEmpty()
                || (size < MAX_CHARACTERS
                        && timeline.cellAt(first().moment())
                                .equals(timeline.cellAt(line.action().moment()))
                        && line.action().ending() != Action.Ending.FAILED_AS_ALLOWED
                        && line.meanings().entrySet().stream()
                                .allMatch(name ->
                                        name.getValue().equals(meanings.getOrDefault(name.getKey(), name.getValue()))));
    }

    void add(Steps.Line line) {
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

    Map<Slot, Meaning> meanings() {
        return meanings;
    }

    String statements() {
        return lines.stream().map(Steps.Line::code).collect(Collectors.joining("\n"));
    }
}
