package litmus.internal.engine;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import litmus.internal.document.Audit;
import litmus.internal.document.KnownCells;
import litmus.internal.document.RefreshOrder;
import litmus.internal.document.UnrunTests;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.Outline;
import litmus.internal.session.Cell;
import litmus.internal.session.Document;
import litmus.internal.session.DocumentSession;
import litmus.internal.session.Doubt;
import litmus.internal.session.Magic;
import litmus.internal.session.Page;
import litmus.internal.session.Session;
import litmus.internal.session.TestPlan;
import litmus.internal.suite.TestEntry;
import litmus.internal.suite.TestSuite;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.SessionOptions;

/** Keeps a session's order and tests in step with its notebook. */
final class DocumentFollower implements DocumentSession {
    private final Engine engine;
    private final KnownCells cells;
    private final UnrunTests unrun;
    private Document document = Document.NONE;
    /** Whether the document has changed since a cell last ran. */
    private boolean isChanged;
    /** Whether cells that have run have moved or gone, and the tests that this affects have yet to run. */
    private boolean hasMoves;

    private boolean wasInterrupted;

    DocumentFollower(Engine engine) {
        this.engine = engine;
        this.cells = new KnownCells(
                name -> engine.magics().find(name),
                name -> engine.workspace().definitions().isDefined(name));
        this.unrun = new UnrunTests(cells, this::listTests);
    }

    @Override
    public void arrange(Document next) {
        document = next;
        cells.hold(next);
        suite().wantPassedChecks(next.isLive());
        isChanged = true;
        NotebookState state = engine.workspace().state();
        Set<String> ran = cells.ranIds();
        List<String> order = inOrder(ran);
        Map<String, Integer> chapters = chaptersOf(ran);
        state.arrange(next.cells().stream().map(Document.Entry::id).toList()).ifPresent(relocation -> {
            suite().follow(relocation);
            engine.workspace().definitions().journal().relocate(relocation::of);
            if (!inOrder(ran).equals(order)) {
                reordered(!chaptersOf(ran).equals(chapters));
            }
        });
    }

    @Override
    public void replaceTestsNamedIn(Cell cell, Set<String> otherCellIds) {
        List<TestEntry> others = otherCellIds.stream()
                .flatMap(id -> suite().testsOf(id).stream())
                .toList();
        if (others.stream()
                .anyMatch(test -> cell.text().contains(test.info().name().split("[^\\w ]", 2)[0]))) {
            Set<String> names = namesOf(listTests(List.of(cell.text())).get(0));
            suite().testsOf(cell.id().orElseThrow())
                    .forEach(own -> names.remove(own.info().name()));
            long start = engine.workspace().state().placeOf(cell);
            Outline outline = engine.workspace().state().outline();
            others.stream()
                    .filter(test -> names.contains(test.info().name())
                            && outline.isSameChapter(test.step().position(), start))
                    .forEach(suite()::remove);
        }
    }

    @Override
    public void rewritten(String cellId, String text) {
        cells.rewritten(cellId, text);
    }

    @Override
    public List<TestResult> withOldOnesStale(List<TestResult> results, Cell running) {
        if (!isLive()) {
            return results;
        }
        // As far as it has got, the cell is no reason for doubt.
        cells.ran(
                running,
                Optional.empty(),
                engine.workspace().definitions().journal().ofLastCell());
        Audit audit = audit();
        IdentityHashMap<TestInfo, Doubt> doubts = new IdentityHashMap<>();
        suite().tests().stream()
                .filter(test -> test.result()
                        .filter(result -> result.status() != Status.STALE)
                        .isPresent())
                .forEach(test -> audit.of(test)
                        .filter(doubt -> !doubt.isAhead())
                        .ifPresent(doubt -> doubts.put(test.info(), doubt)));
        return results.stream()
                .map(result -> Optional.ofNullable(doubts.get(result.test()))
                        .map(doubt -> TestResult.notRun(result.test(), Status.STALE, doubt.reason()))
                        .orElse(result))
                .toList();
    }

    @Override
    public Page page() {
        return new PageBuilder(cells, audit(), engine.tables(), suite(), engine.coverage())
                .build(unrun, engine.options().selection());
    }

    @Override
    public Optional<String> refresh(Set<String> done) {
        if (!done.isEmpty() && wasInterrupted) {
            return Optional.empty();
        }
        return nextToRefresh(done).or(() -> {
            engine.runner().betweenCells(() -> {
                catchUp();
                engine.workspace().state().outline().moveToTop();
                suite().refreshInNewJvm(suite().awaitingRefresh());
                Set<TestInfo> stale = suite().tests().stream()
                        .filter(test -> test.result()
                                .filter(last -> last.status() == Status.STALE)
                                .isPresent())
                        .map(TestEntry::info)
                        .collect(toSet());
                suite().onRequest().run(TestPlan.of(stale::contains));
                updateTablesQuietly();
                wasInterrupted = engine.cancellation().isCancelled();
            });
            return wasInterrupted ? Optional.empty() : nextToRefresh(done);
        });
    }

    boolean isLive() {
        return document.isLive();
    }

    long startOf(String cellId) {
        return engine.workspace().state().outline().startOf(cellId);
    }

    /** The notebook's tests above this cell that the session lacks. */
    List<UnrunTests.Unrun> unrunAbove(Cell cell) {
        return cell.id()
                .filter(id -> isLive())
                .map(id -> unrun.above(id, suite()))
                .orElse(List.of());
    }

    /**
     * Before a cell runs, removes what the notebook no longer holds, and runs the tests that this or a move affects. A
     * live page shows those in their own tables, so the cell is not blamed for them.
     */
    void catchUp() {
        if (isChanged && isLive()) {
            Set<String> ran = cells.ranIds();
            engine.forgetCells(ran.stream().filter(id -> !cells.holds(id)).toList());
            ran.stream().filter(cells::isEdited).forEach(this::dropTestsNoLongerIn);
        }
        if (hasMoves) {
            engine.workspace().state().outline().moveToTop();
            suite().settleAll();
        }
        if (isChanged && isLive()) {
            updateTablesQuietly();
        }
        isChanged = false;
        hasMoves = false;
    }

    void ran(Cell cell, Optional<CellError> error) {
        if (engine.options().audience() == SessionOptions.Audience.NOTEBOOK) {
            cells.ran(cell, error, engine.workspace().definitions().journal().ofLastCell());
        }
        wasInterrupted = engine.cancellation().isCancelled();
    }

    void forget(String cellId) {
        hasMoves |= cells.lastRunOf(cellId).isPresent();
        cells.forget(cellId);
    }

    void keepOnlyNumbered(Set<Integer> numbers) {
        cells.keepOnlyNumbered(numbers);
    }

    /** For the new workspace of a reset. */
    void startAfresh() {
        cells.forgetAll();
        arrange(document);
    }

    private void reordered(boolean changesChapters) {
        hasMoves = true;
        cells.rearranged();
        engine.workspace().state().outline().moveToTop();
        engine.workspace().state().reordered();
        if (changesChapters) {
            suite().reopen();
        }
    }

    private List<String> inOrder(Set<String> ids) {
        return ids.stream().sorted(Comparator.comparingLong(this::startOf)).toList();
    }

    private Map<String, Integer> chaptersOf(Set<String> ids) {
        Outline outline = engine.workspace().state().outline();
        return outline.scopeCount() == 0
                ? Map.of()
                : ids.stream().collect(Collectors.toMap(id -> id, id -> outline.chapterOf(startOf(id))));
    }

    private void dropTestsNoLongerIn(String cellId) {
        List<TestEntry> tests = suite().testsOf(cellId);
        Set<String> names = tests.isEmpty() ? Set.of() : namesOf(unrun.inText(cellId));
        tests.stream().filter(test -> !names.contains(test.info().name())).forEach(test -> {
            suite().remove(test);
            cells.lostTests(cellId);
            hasMoves = true;
        });
    }

    private void updateTablesQuietly() {
        suite().verdicts().startAfresh();
        engine.tables().update(suite(), true);
    }

    private Optional<String> nextToRefresh(Set<String> done) {
        return new RefreshOrder(audit(), done)
                .next(
                        suite().tests(),
                        unrun.all(suite()).stream()
                                .filter(test -> engine.options()
                                        .selection()
                                        .test(test.result().test()))
                                .toList());
    }

    private Audit audit() {
        if (hasMoves) {
            engine.workspace().state().outline().moveToTop();
            suite().review();
        }
        return new Audit(cells, engine.workspace().state(), engine.workspace().definitions(), hasMoves);
    }

    /** A session that only lists knows every way in which a text can declare a test. */
    private List<List<TestInfo>> listTests(List<String> texts) {
        SessionOptions options = SessionOptions.builder()
                .directory(engine.options().directory())
                .mode(SessionOptions.Mode.LIST)
                .audience(SessionOptions.Audience.HEADLESS)
                .build();
        List<Magic> magics = engine.magics().all().stream()
                .filter(magic -> !magic.findsTestsInProject())
                .toList();
        try (Session listing = Engine.open(options, magics, event -> {})) {
            return texts.stream()
                    .map(text -> {
                        listing.evaluate(Cell.of(text, 1).withId("listed"));
                        return listing.tests();
                    })
                    .toList();
        }
    }

    private static Set<String> namesOf(List<TestInfo> tests) {
        return tests.stream().map(TestInfo::name).collect(Collectors.toCollection(HashSet::new));
    }

    private TestSuite suite() {
        return engine.workspace().suite();
    }
}
