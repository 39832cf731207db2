package litmus.internal.grade;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.internal.assignment.CellCode;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Cell;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Part;
import litmus.internal.source.SourceFault;

/**
 * The tests that a notebook has for a {@code [!mutate=NAME]} tag, with what they need of that notebook, made ready to run on the
 * master's solution.
 *
 * @param hasStub whether one of the tests still holds the handout's stub
 */
record WrittenTests(List<GradingStep> steps, boolean hasStub) {
    static final String TAG = "[!mutate=";

    private static final Pattern HOOK = Pattern.compile("EXO_(SETUP|TEARDOWN)");

    /** A cell, split into parts. */
    private record Split(NotebookCell cell, CellCode code) {
        boolean isTest(Part part) {
            return code.isOneTest() || part.kind() == Part.Kind.TEST;
        }

        String header() {
            return code.magic().map(MagicCall::arguments).orElse("");
        }
    }

    /** Takes the tests that {@code isWanted} accepts. */
    static WrittenTests of(List<NotebookCell> cells, Choice isWanted, Solution solution) {
        Map<Part, Split> all = new LinkedHashMap<>();
        for (NotebookCell cell : cells) {
            split(cell).ifPresent(split -> split.code().parts().forEach(part -> all.put(part, split)));
        }
        Set<Part> tests = new LinkedHashSet<>();
        all.forEach((part, split) -> {
            if (split.isTest(part) && isWanted.test(split.cell(), part, split.header() + Parts.text(part))) {
                tests.add(part);
            }
        });
        boolean hasStub = tests.stream().anyMatch(Parts::holdsStub);
        Set<Split> testCells = tests.stream().map(all::get).collect(Collectors.toSet());
        all.keySet().stream()
                .filter(part -> testCells.contains(all.get(part))
                        && HOOK.matcher(part.code().first()).matches())
                .forEach(tests::add);

        List<Part> own = all.keySet().stream()
                .filter(part -> !requireNonNull(all.get(part)).isTest(part))
                .filter(part -> !solution.supplies(
                        part, requireNonNull(all.get(part)).code().hasMagic("%%test")))
                .toList();
        Set<Part> needed = neededBy(tests, own);
        Renaming renaming = new Renaming(needed, solution.words());

        List<GradingStep> steps = new ArrayList<>();
        BiConsumer<Split, Cell> add = (split, cell) -> steps.add(new GradingStep(
                cell.withId("written-" + steps.size()), split.cell().index(), false, Set.of()));
        all.forEach((part, split) -> {
            if (part.kind() == Part.Kind.IMPORT || needed.contains(part)) {
                add.accept(split, new Cell(renaming.apply(part), part.location(), Optional.empty()));
            }
        });
        all.keySet().stream()
                .filter(tests::contains)
                .collect(Collectors.groupingBy(all::get, LinkedHashMap::new, Collectors.toList()))
                .forEach((split, parts) -> add.accept(split, Parts.asCell(split.code(), parts, renaming::apply)));
        return new WrittenTests(steps, hasStub);
    }

    /** Says whether to take a test. Its {@code text} includes the arguments of its cell's magic. */
    interface Choice {
        boolean test(NotebookCell cell, Part test, String text);
    }

    /** The declarations that the tests reach, and the statements that may fill the variables among those. */
    private static Set<Part> neededBy(Set<Part> tests, List<Part> own) {
        List<Part> declarations = own.stream().filter(Parts::isDeclaration).toList();
        Set<Part> needed = Parts.reachable(List.copyOf(tests), declarations, Parts::nonLocalNames);
        List<Part> setUp = Parts.setUpOf(
                Parts.names(needed.stream()
                        .filter(part -> part.kind() == Part.Kind.VARIABLE)
                        .toList()),
                own);
        needed.addAll(setUp);
        needed.addAll(Parts.reachable(setUp, declarations, Parts::nonLocalNames));
        return needed;
    }

    private static Optional<Split> split(NotebookCell cell) {
        try {
            return Optional.of(new Split(cell, CellCode.of(cell.source(), cell.start(), name -> false)))
                    .filter(split -> cell.runs() && split.code().isJava());
        } catch (SourceFault reportedWithTheRest) {
            return Optional.empty();
        }
    }
}
