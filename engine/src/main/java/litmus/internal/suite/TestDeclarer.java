package litmus.internal.suite;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.Usage;
import litmus.internal.definition.CellRunId;
import litmus.internal.definition.Definitions;
import litmus.internal.journal.JournalEntry;
import litmus.internal.replay.NotebookState;
import litmus.internal.session.HostTest;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.TestBlock;
import litmus.internal.source.TestBlocks;
import litmus.internal.workerclient.WorkerClient;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.session.CellError;
import litmus.session.SessionOptions;

/** Takes the tests that cells declare into the suite, and takes them out again. */
public final class TestDeclarer {
    private final SessionOptions options;
    private final Definitions definitions;
    private final WorkerClient workerClient;
    private final TestRegistry registry;
    private final TestCompiler testCompiler;
    private final ResultTracker verdicts;
    private final FileTests fileTests;
    private final Map<String, List<String>> typeLists = new HashMap<>();

    TestDeclarer(
            SessionOptions options,
            Definitions definitions,
            WorkerClient workerClient,
            TestRegistry registry,
            TestCompiler testCompiler,
            ResultTracker verdicts,
            NotebookState state) {
        this.options = options;
        this.definitions = definitions;
        this.workerClient = workerClient;
        this.registry = registry;
        this.testCompiler = testCompiler;
        this.verdicts = verdicts;
        this.fileTests = new FileTests(registry, state, this::want);
    }

    public FileTests fileTests() {
        return fileTests;
    }

    /** Starts a run of a cell, whose tests replace those of its last run. */
    public CellTests begin(CellRunId origin) {
        forgetCell(origin.cellId());
        return new CellTests(origin, definitions.journal());
    }

    public void forgetCell(Optional<String> cellId) {
        registry.removeCell(cellId);
        fileTests.forgetCell(cellId);
        verdicts.forgetRemoved();
    }

    /** The blocks that a test part declares. A {@code TYPE_LIST} has none, and is noted. */
    public List<TestBlock> read(Part part, Tags cellTags) {
        Optional<TestBlocks.TypeList> list = TestBlocks.typeList(part);
        if (list.isEmpty()) {
            return TestBlocks.read(part, cellTags, typeLists);
        }
        List<String> before = typeLists.put(list.get().name(), list.get().types());
        for (TestEntry test :
                before == null || before.equals(list.get().types()) ? List.<TestEntry>of() : registry.allToMark()) {
            if (test.code != null
                    && !test.code.block.type().isEmpty()
                    && test.code.words.contains(list.get().name())) {
                test.outdateWithItsCell("the list " + list.get().name() + " has changed: run "
                        + test.info.location().sourceName() + " again");
            }
        }
        return List.of();
    }

    /** Compiles the tests of a part without declaring them. */
    public List<Problem> problemsOf(Part part) {
        List<TestCode> codes = read(part, Tags.NONE).stream().map(TestCode::new).toList();
        testCompiler.compile(codes);
        return codes.stream().flatMap(code -> code.problems.stream()).toList();
    }

    public void add(TestBlock block, CellTests group) {
        want(registry.add(block, group));
    }

    public void add(HostTest test, CellTests group) {
        want(registry.add(test, group));
    }

    /** Gives a test that its cell failed before reaching a red row. {@code words} are those of the cell. */
    public void addUnreached(TestInfo test, CellError error, Set<String> words, CellTests group) {
        Set<String> ids = words.stream()
                .flatMap(word -> definitions.graph().idsNamed(word).stream())
                .collect(toSet());
        group.tests.stream()
                .filter(declared -> declared.info.equals(test))
                .toList()
                .forEach(declared -> {
                    registry.remove(declared);
                    group.tests.remove(declared);
                });
        add(new UnreachedTest(test, error, Usage.ofAnyUse(ids)), group);
    }

    /** Removes the tests of this name, and says whether there were any. */
    public boolean drop(String name) {
        List<TestEntry> named = registry.named(name);
        named.forEach(test -> definitions.journal().add(new JournalEntry.TestDropped(test.toRecord(false))));
        named.forEach(registry::remove);
        return !named.isEmpty();
    }

    /** As {@link JUnitDiscovery#testsIn}. */
    public Optional<List<String>> discover(Part type) {
        return new JUnitDiscovery(testCompiler, definitions, workerClient).testsIn(type);
    }

    /** Removes the tests of a class that is being declared again. */
    public void dropJUnitClass(String name) {
        registry.inNotebookOrder().stream()
                .filter(test -> test.isJUnit() && registry.isInRunningChapter(test))
                .filter(test -> requireNonNull(test.code).block.part().name().equals(name))
                .forEach(registry::remove);
    }

    private void want(TestEntry test) {
        test.wanted = options.mode() == SessionOptions.Mode.EAGER
                && options.selection().test(test.info);
    }
}
