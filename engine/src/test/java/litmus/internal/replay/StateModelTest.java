package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.StateUse;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The model alone, on steps whose footprints are given. */
class StateModelTest {
    private static final Cell CELL = Cell.of("", 1);

    @TempDir
    Path folder;

    private StepIndex steps;
    private StateModel model;
    private long position;

    @BeforeEach
    void open() {
        steps = new StepIndex(folder);
        model = new StateModel(steps);
    }

    private static Set<Variable> variables(String names) {
        return names.chars()
                .mapToObj(name -> new Variable(Character.toString(name), "T"))
                .collect(toSet());
    }

    /** Each variable's name is one letter. */
    private StepNode run(String declares, String reads, String exposes, StateUse.Trait... effects) {
        Part part =
                Splitter.split(new Source("f();", CELL.start()), name -> false).get(0);
        PlainStep step = new PlainStep(
                ++position,
                CELL,
                position,
                part,
                declares.isEmpty() ? null : new PlainStep.Declaration(declares, "T", Mutability.CHANGEABLE));
        Touches touches = new Touches(
                variables(reads), Set.of(), Set.of(), variables(exposes), Set.of(), Set.of(effects), Set.of("a.txt"));
        Footprint footprint = new Footprint(touches, Touches.NONE, Set.of(), 0, Optional.empty(), Set.of(), false);
        StepNode node = model.peek(step, footprint);
        node.index = (int) position;
        node.place = position;
        model.apply(node, footprint);
        return node;
    }

    private static List<Long> restsOn(StepNode node) {
        return StepNode.withAncestors(List.of(node), input -> true).stream()
                .map(each -> each.step.position)
                .filter(at -> at != node.step.position)
                .toList();
    }

    @Test
    void aStepRestsOnThoseThatChangedWhatItReadsAndOnNoOthers() {
        run("a", "", "");
        run("b", "", "");
        run("", "a", "a");
        run("", "a", "");
        run("", "b", "b");

        assertThat(restsOn(run("", "a", ""))).containsExactly(1L, 3L);
    }

    @Test
    void aChangeThroughAnAliasCounts() {
        run("a", "", "");
        run("b", "a", "a");
        run("", "b", "b");

        assertThat(restsOn(run("", "a", ""))).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aVariableThatIsDeclaredAgainOwesNothingToItsOldValue() {
        run("a", "", "");
        run("", "a", "a");
        run("a", "", "");

        assertThat(restsOn(run("", "a", ""))).containsExactly(3L);
    }

    @Test
    void aSleepCountsOnlyAfterAThreadHasStarted() {
        run("a", "", "");
        run("", "", "", StateUse.Trait.SLEEPS);
        run("", "a", "a", StateUse.Trait.STARTS_THREADS);
        run("", "", "", StateUse.Trait.SLEEPS);

        assertThat(restsOn(run("", "a", ""))).containsExactly(1L, 3L, 4L);
    }

    @Test
    void aFileIsOverwrittenForAStepOnceALaterOneHasChangedWhatAnEarlierOneMade() throws IOException {
        StepNode above = run("", "", "", StateUse.Trait.READS_FILES);
        write(run("", "", "").step, "made");
        StepNode between = run("", "", "", StateUse.Trait.READS_FILES);
        NotebookStep later = run("", "", "").step;

        steps.files.written(Set.of("a.txt"), new WritingStep(later.position, CELL, false, false));
        assertThat(steps.files.overwrittenFor(between)).isEmpty();
        write(later, "changed");
        assertThat(steps.files.overwrittenFor(between)).isPresent();
        assertThat(steps.files.overwrittenFor(above)).isEmpty();
    }

    private void write(NotebookStep step, String text) throws IOException {
        Files.writeString(folder.resolve("a.txt"), text);
        steps.files.written(Set.of("./a.txt"), new WritingStep(step.position, CELL, false, false));
    }
}
