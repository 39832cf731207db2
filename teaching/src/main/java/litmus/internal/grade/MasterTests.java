package litmus.internal.grade;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.internal.assignment.CellCode;
import litmus.internal.assignment.LibraryMagics;
import litmus.internal.assignment.MarkedCell;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.NbgraderRole;
import litmus.internal.assignment.Region;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.session.Cell;
import litmus.internal.session.MagicCall;
import litmus.internal.setup.SessionCells;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.result.Location;
import litmus.result.TestInfo;

/**
 * All that grading takes from a master. It holds no solution.
 *
 * @param dependencies the magics that load its libraries
 * @param imports by their text, as in {@code static java.lang.Math.max}
 * @param steps its tests and their helpers, in its order
 * @param scoredCells by their index
 */
record MasterTests(
        List<Cell> dependencies,
        List<String> imports,
        List<GradingStep> steps,
        ReservedNames reservedNames,
        Map<Integer, ScoredCell> scoredCells,
        NbgraderCopies copies,
        Stages stages) {
    /** Magics that are about a live session, and mean nothing to a test. */
    private static final Pattern INTERACTIVE_MAGIC =
            Pattern.compile("(?i)[%/](tests|watch|scope|reset|export|deps|help|%?timeit)");

    /** What a test of the cell with this index is worth. */
    BigDecimal pointsOf(int origin, TestInfo test) {
        ScoredCell scored = scoredCells.get(origin);
        return scored == null ? BigDecimal.valueOf(test.tags().points()) : scored.pointsOf(test);
    }

    /** The tests down to the end of a stage. */
    MasterTests upTo(int end) {
        List<GradingStep> above =
                steps.stream().filter(step -> step.origin() <= end).toList();
        return new MasterTests(dependencies, imports, above, reservedNames, scoredCells, copies, stages.before(end));
    }

    /** Every test of the master. */
    static MasterTests withHidden(Master master) throws UnreadableFile {
        return of(master, cell -> cell.cell().source());
    }

    /** The tests as the handout has them. */
    static MasterTests withoutHidden(Master master) throws UnreadableFile {
        return of(master, cell -> cell.without(Region.Kind.HIDDEN_TESTS));
    }

    /** Where a master's cell starts. It is called "test cell 3", so that no cell of a student's can pass for it. */
    static Location startOf(MarkedCell cell) {
        int number = cell.cell().number();
        return new Location("test cell " + number, number, 1);
    }

    private static MasterTests of(Master master, Function<MarkedCell, String> text) throws UnreadableFile {
        List<MasterCell> cells = read(master, text);
        PartOwners owners = new PartOwners(cells, master.has(Region.Kind.SOLUTION));
        List<Cell> dependencies = new ArrayList<>();
        Set<String> imports = new LinkedHashSet<>();
        List<GradingStep> steps = new ArrayList<>();
        Map<Integer, ScoredCell> scoredCells = new HashMap<>();
        for (MasterCell cell : cells) {
            Optional<ScoredCell> scored = ScoredCell.of(cell);
            scored.ifPresent(found -> scoredCells.put(cell.marked().cell().index(), found));
            Optional<ScoredCell> closed = scored.filter(ScoredCell::hasClosingTest);
            cell.code()
                    .magic()
                    .filter(LibraryMagics::addsLibraries)
                    .ifPresent(call ->
                            dependencies.add(SessionCells.of(cell.marked().cell())));
            if (cell.code().hasMagic("%%tspec")) {
                commandTests(cell, text.apply(cell.marked())).ifPresent(steps::add);
            }
            List<Part> mastersParts = new ArrayList<>();
            for (Part part : cell.code().parts()) {
                if (closed.isEmpty()) {
                    LooseChecks.refuse(cell, part);
                }
                if (part.kind() == Part.Kind.IMPORT) {
                    imports.add(Parts.imported(part));
                } else if (part.magic().filter(LibraryMagics::addsLibraries).isPresent()) {
                    MagicCall call = part.magic().orElseThrow();
                    Location place = cell.marked()
                            .cell()
                            .start()
                            .plusLines(call.location().line() - 1);
                    dependencies.add(new Cell(call.name() + " " + call.arguments(), place, Optional.empty()));
                } else if (owners.of(part) != PartOwners.Owner.STUDENT && !isInteractiveMagic(part)) {
                    mastersParts.add(part);
                }
            }
            if (closed.isPresent()) {
                closingStep(closed.get(), mastersParts, owners, steps.size(), text.apply(cell.marked()))
                        .ifPresent(steps::add);
            } else {
                groups(mastersParts, owners).forEach(group -> steps.add(step(cell, group, owners, steps.size())));
            }
        }
        return new MasterTests(
                dependencies,
                List.copyOf(imports),
                steps,
                ReservedNames.of(cells, owners),
                scoredCells,
                new NbgraderCopies(cells, owners),
                Stages.of(cells, owners));
    }

    static List<MasterCell> read(Master master, Function<MarkedCell, String> text) throws UnreadableFile {
        List<MasterCell> cells = new ArrayList<>();
        Set<String> defined = new HashSet<>();
        for (MarkedCell cell : master.cells()) {
            try {
                if (cell.cell().runs()) {
                    CellCode code = CellCode.of(text.apply(cell), startOf(cell), defined::contains);
                    if (cell.role() == NbgraderRole.TESTS && code.magic().isEmpty()) {
                        MagicCall implied =
                                new MagicCall("%%test", "", "", startOf(cell).plusLines(-1));
                        code = new CellCode(code.source(), Optional.of(implied), code.parts());
                    }
                    boolean isJava = code.isJava();
                    cells.add(
                            new MasterCell(cell, isJava ? code : new CellCode(code.source(), code.magic(), List.of())));
                    defined.addAll(Parts.names(code.parts()));
                }
            } catch (SourceFault fault) {
                if (!cell.cell().mayFail()) {
                    Problem problem = fault.in(new Source(text.apply(cell), startOf(cell)));
                    throw cell.errorAt(problem.location().line() - 1, problem.message());
                }
            }
        }
        return cells;
    }

    static boolean isInteractiveMagic(Part part) {
        return part.magic()
                .filter(call -> INTERACTIVE_MAGIC.matcher(call.name()).matches())
                .isPresent();
    }

    /** The step for a {@code %%tspec} cell, unless students write that cell themselves. */
    private static Optional<GradingStep> commandTests(MasterCell cell, String text) {
        MarkedCell marked = cell.marked();
        Cell whole = new Cell(
                text, startOf(marked), Optional.of("commands-" + marked.cell().index()));
        return marked.has(Region.Kind.SOLUTION)
                ? Optional.empty()
                : Optional.of(
                        new GradingStep(whole, marked.cell().index(), marked.has(Region.Kind.HIDDEN_TESTS), Set.of()));
    }

    /** All of a graded cell in one step, so that an error ends it. A cell that is hidden whole has none in the handout. */
    private static Optional<GradingStep> closingStep(
            ScoredCell scored, List<Part> parts, PartOwners owners, int number, String text) {
        MarkedCell marked = scored.cell().marked();
        if (parts.isEmpty()
                && !text.equals(marked.cell().source())
                && scored.cell().code().isJava()) {
            return Optional.empty();
        }
        GradingStep step = parts.isEmpty()
                ? new GradingStep(
                        new Cell("", startOf(marked), Optional.of("master-" + number)),
                        marked.cell().index(),
                        false,
                        Set.of())
                : step(scored.cell(), parts, owners, number);
        Cell cell = step.cell();
        return Optional.of(new GradingStep(
                new Cell(scored.withClosingTest(cell.text(), cell.start()), cell.start(), cell.id(), true),
                step.origin(),
                step.isHidden(),
                Set.of()));
    }

    /** Each test is a step of its own, unless a set-up or tear-down ties those of its cell together. */
    private static List<List<Part>> groups(List<Part> parts, PartOwners owners) {
        boolean hasHooks = parts.stream().anyMatch(part -> part.code().first().matches("EXO_(SETUP|TEARDOWN)"));
        if (hasHooks && parts.stream().allMatch(part -> owners.of(part) == PartOwners.Owner.MASTER)) {
            return List.of(parts);
        }
        List<List<Part>> groups = new ArrayList<>();
        for (List<Part> group : Parts.groups(parts)) {
            Map<Boolean, List<Part>> byIsShared = group.stream()
                    .collect(Collectors.partitioningBy(part -> owners.of(part) == PartOwners.Owner.SHARED));
            // A shared part is a step by itself, so that it can be left out if the student's code declares it.
            byIsShared.getOrDefault(true, List.of()).forEach(part -> groups.add(List.of(part)));
            Optional.ofNullable(byIsShared.get(false))
                    .filter(rest -> !rest.isEmpty())
                    .ifPresent(groups::add);
        }
        return groups;
    }

    private static GradingStep step(MasterCell cell, List<Part> group, PartOwners owners, int number) {
        return new GradingStep(
                Parts.asCell(cell.code(), group, Parts::text).withId("master-" + number),
                cell.marked().cell().index(),
                group.stream().anyMatch(part -> cell.touches(Region.Kind.HIDDEN_TESTS, part)),
                owners.of(group.get(0)) == PartOwners.Owner.SHARED ? Parts.names(group) : Set.of());
    }
}
