package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The notebook's steps in order, and the ways in which they are looked up. */
final class StepIndex {
    /** An old declaration may have to be compiled again at each edit, where a statement is only passed over. */
    private static final int CLUTTER_OF_REDECLARATION = 10;

    final NavigableMap<Long, NotebookStep> all = new TreeMap<>();
    /** The stamp with which each step or magic that may have written a file last ran, by its position. */
    final NavigableMap<Long, Long> fileWriters = new TreeMap<>();

    /** The statements that changed nothing, and that a fresh run takes on a definition which a later cell has replaced. */
    final NavigableMap<Long, PlainStep> setAside = new TreeMap<>();

    final FileHistory files;
    /** How much the steps of cells without ids have added to the cost of an edit, since {@link OldSteps} last looked. */
    int clutter;

    /** Those of {@link #all} that are no tests. A notebook may have thousands of tests, and each edit looks through these. */
    private final NavigableMap<Long, PlainStep> plainSteps = new TreeMap<>();

    private final Map<String, NavigableMap<Long, PlainStep>> declarations = new HashMap<>();

    StepIndex(Path directory) {
        this.files = new FileHistory(directory);
    }

    void add(NotebookStep step) {
        all.put(step.position, step);
        if (!(step instanceof PlainStep plain)) {
            plainSteps.remove(step.position);
            return;
        }
        plainSteps.put(step.position, plain);
        if (step.cell.id().isEmpty()) {
            boolean redeclares = plain.declares != null
                    && !declarationsOf(plain.declares.name()).isEmpty();
            clutter += redeclares ? CLUTTER_OF_REDECLARATION : 1;
        }
        if (plain.declares != null) {
            declarations
                    .computeIfAbsent(plain.declares.name(), name -> new TreeMap<>())
                    .put(step.position, plain);
        }
    }

    void remove(NotebookStep step) {
        if (all.remove(step.position, step) && step instanceof PlainStep plain) {
            plainSteps.remove(step.position);
            if (plain.declares != null) {
                declarationsOf(plain.declares.name()).remove(step.position);
            }
        }
    }

    void follow(Relocation relocation) {
        all.values().forEach(step -> step.follow(relocation));
        relocation.moveKeys(all);
        relocation.moveKeys(plainSteps);
        setAside.values().forEach(step -> step.follow(relocation));
        relocation.moveKeys(setAside);
        relocation.moveKeys(fileWriters);
        declarations.values().forEach(relocation::moveKeys);
        files.follow(relocation);
    }

    /** The variables that are declared more than once. */
    Stream<String> redeclared() {
        return declarations.keySet().stream()
                .filter(name -> declarationsOf(name).size() > 1);
    }

    Stream<PlainStep> lastDeclarations() {
        return declarations.values().stream()
                .filter(named -> !named.isEmpty())
                .map(named -> named.lastEntry().getValue())
                .sorted(Comparator.comparingLong(step -> step.position));
    }

    boolean contains(NotebookStep step) {
        return step.equals(all.get(step.position));
    }

    /** The step that follows this one in its cell. */
    @Nullable
    NotebookStep nextInCell(PlainStep step) {
        Map.Entry<Long, NotebookStep> next = all.higherEntry(step.position);
        return next != null && next.getKey() <= Outline.endOfCell(step.position) ? next.getValue() : null;
    }

    /** Whether another step or a definition follows this step in its cell, and so is not reached if it throws. */
    boolean cellGoesOnAfter(PlainStep step, Outline outline) {
        return nextInCell(step) != null || outline.declaresAfter(step.position);
    }

    NavigableMap<Long, PlainStep> declarationsOf(String name) {
        return declarations.getOrDefault(name, Collections.emptyNavigableMap());
    }

    /** What a name in a step's own text means: the last declaration above the step or, if there is none, the first below. */
    Optional<PlainStep> declarationFor(String name, NotebookStep step) {
        NavigableMap<Long, PlainStep> named = declarationsOf(name);
        return named.isEmpty()
                ? Optional.empty()
                : Optional.of(requireNonNullElse(named.floorEntry(step.viewpoint(name)), named.firstEntry())
                        .getValue());
    }

    /** The declarations of this variable after {@code from} and up to {@code to}, in order. */
    Stream<PlainStep> declarationsBetween(Variable variable, long from, long to) {
        return declarationsOf(variable.name()).subMap(from, false, Math.max(from, to), true).values().stream()
                .filter(step -> requireNonNull(step.declares).type().equals(variable.type()));
    }

    /** The plain steps after {@code from} and up to {@code to}, in order. */
    Stream<PlainStep> plainBetween(long from, long to) {
        return plainSteps.subMap(from, false, Math.max(from, to), true).values().stream();
    }

    /** A stamp of what the steps above this position have done to files. */
    long filesAt(long position) {
        return fileWriters.headMap(position).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
