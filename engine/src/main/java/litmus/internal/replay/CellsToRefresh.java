package litmus.internal.replay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import litmus.internal.replay.StepNode.Input;
import litmus.internal.session.Cell;

/** Finds the cells that, run again in order, give the user's own session the state that a test needs. */
final class CellsToRefresh {

    private final StateModel session;
    private final Outline outline;
    private final Footprints footprints;
    private final FileHistory files;
    private final NavigableMap<Long, Cell> cells = new TreeMap<>();

    private boolean needsReset;

    CellsToRefresh(StateModel session, Outline outline, Footprints footprints, FileHistory files) {
        this.files = files;
        this.session = session;
        this.outline = outline;
        this.footprints = footprints;
    }

    /** For a test or a statement with this node, if it has one. Empty if no cells would do. */
    NavigableMap<Long, Cell> find(NotebookStep test, Optional<StepNode> placed) {
        addDefinitionsOf(test);
        placed.ifPresent(node -> {
            List<StepNode> roots = new ArrayList<>(node.ancestry.outdatedWriters());
            roots.forEach(writer -> add(writer.step));
            roots.add(node);
            if (node.changesState || test instanceof PlainStep) {
                add(test);
            }
            List<StepNode> all = StepNode.withAncestors(roots, input -> true);
            for (int before = -1; before != cells.size(); ) {
                before = cells.size();
                all.forEach(each -> spread(each, each.equals(node)));
            }
        });
        return needsReset ? Collections.emptyNavigableMap() : cells;
    }

    /** Adds the cells of the methods and classes that another chapter has replaced. */
    private void addDefinitionsOf(NotebookStep step) {
        footprints.of(step).ids().stream()
                .filter(id -> outline.isOfAnotherChapter(id, step.position))
                .forEach(id -> addDeclaration(id, step));
    }

    /** A cell that runs again needs its inputs in the session, and outdates what was computed from it. */
    private void spread(StepNode node, boolean isTheTest) {
        if (!isTheTest
                && node.inputs.stream().anyMatch(input -> input.from() != null && runsAgain(input.from().step))) {
            add(node.step);
        }
        if (!isTheTest && !runsAgain(node.step)) {
            return;
        }
        addDefinitionsOf(node.step);
        files.writersAbove(node).forEach(this::addWriters);
        for (Input input : node.inputs) {
            boolean isReset = input.key() instanceof Touches.Statics statics
                    && cells.containsKey(Outline.startOfCell(outline.declaredAt(statics.id())));
            if (session.holds(input) && !isReset) {
                continue;
            }
            if (input.from() != null) {
                add(input.from().step);
            } else if (input.key().equals(Touches.Statics.OF_LIBRARIES) || input.isBuiltIn()) {
                // No cell takes these back to how they were when the JVM started.
                needsReset = true;
            } else if (input.key() instanceof Touches.Statics statics) {
                // Declaring a class again gives it fresh static fields.
                addDeclaration(statics.id(), node.step);
            }
        }
    }

    /** Once one cell writes a file again, so must those that write it later. */
    private void addWriters(FileHistory.Writers writers) {
        boolean isUndone = writers.isAmiss();
        for (Map.Entry<Long, Cell> writer : writers.cells().entrySet()) {
            isUndone |= cells.containsKey(writer.getKey());
            if (isUndone) {
                cells.put(writer.getKey(), writer.getValue());
            }
        }
    }

    private void addDeclaration(String id, NotebookStep user) {
        outline.declarationFor(id, user.position)
                .ifPresent(found -> cells.put(Outline.startOfCell(found.getKey()), found.getValue()));
    }

    private boolean runsAgain(NotebookStep step) {
        return cells.containsKey(Outline.startOfCell(step.position));
    }

    private void add(NotebookStep step) {
        cells.put(Outline.startOfCell(step.position), step.cell);
    }
}
