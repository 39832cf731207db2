package litmus.internal.engine;

import java.util.List;
import litmus.internal.advice.syntax.SyntaxAdvice;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.session.CellFailure;
import litmus.internal.session.SessionControl;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.internal.source.TestBlock;
import litmus.internal.suite.TestSuite;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;

/** The {@link SessionControl} of a running cell. Whatever compiles is shielded from the interrupt that a magic can get. */
record CellControl(CellRun cell) implements SessionControl {
    @Override
    public void markAsTestCell(boolean reportsPoints) {
        cell.markAsTestCell(reportsPoints);
    }

    @Override
    public void evaluateTests(String text, Location start, Tags tags) {
        Source source = cell.cellPackage().sourceOf(text, start);
        cell.workspace().coverage().noteTestCell(source);
        cell.cancellation().withoutInterrupts(() -> cell.evaluate(source, tags, true));
    }

    @Override
    public void compileOnly(String text, Location start) {
        cell.cancellation()
                .withoutInterrupts(new CompileOnlyRun(cell, cell.cellPackage().sourceOf(text, start))::run);
    }

    @Override
    public void declareTest(TestInfo test, String body, Location start) {
        Source source = cell.cellPackage().sourceOf(body, start);
        cell.noteSource(source);
        try {
            Part part = Splitter.body(source)
                    .orElseThrow(() -> CellFailure.usage(
                            "This test is empty. Put its checks on the lines below.", test.location()));
            cell.cancellation()
                    .withoutInterrupts(() -> cell.workspace().results().declareNamedIn(List.of(part), cell));
            cell.cellPackage().read(List.of(part));
            suite().declarer().add(TestBlock.of(TestBlock.Form.CASE, test, part, part.tokens()), cell.group());
        } catch (SourceFault fault) {
            throw cell.unreadable(Problem.failure(List.of(SyntaxAdvice.on(fault, source))), List.of(test));
        }
    }

    @Override
    public String packageName() {
        return cell.cellPackage().name();
    }

    @Override
    public void watch(boolean on) {
        suite().watch(on);
    }

    @Override
    public boolean isWatching() {
        return suite().isWatching();
    }

    @Override
    public void endChapter() {
        cell.cancellation().withoutInterrupts(suite()::closeScope);
        cell.engine().coverage().endChapter();
    }

    @Override
    public boolean dropDefinitions(String name) {
        return cell.cancellation()
                .withoutInterrupts(() -> cell.workspace().definitions().drop(name));
    }

    @Override
    public boolean dropTests(String name) {
        return suite().declarer().drop(name);
    }

    @Override
    public void reset() {
        cell.cancellation().withoutInterrupts(cell::reset);
    }

    @Override
    public boolean refresh() {
        return cell.isRefreshing()
                || cell.cancellation()
                        .withoutInterrupts(() -> cell.engine().runner().refresh(cell));
    }

    @Override
    public HeapSnapshot snapshot(List<String> variables, boolean stringsAreObjects, Location call) {
        return cell.workspace().definitions().variables().snapshot(variables, stringsAreObjects, call);
    }

    @Override
    public List<TestDependencies> dependenciesOfTests(String name) {
        return new DependencyTrees(cell.workspace()).ofTests(name);
    }

    @Override
    public List<Dependency> dependenciesOfDefinitions(String name) {
        return new DependencyTrees(cell.workspace()).ofDefinitions(name);
    }

    @Override
    public List<TestInfo> testsDependingOn(String name) {
        return new DependencyTrees(cell.workspace()).testsDependingOn(name);
    }

    private TestSuite suite() {
        return cell.workspace().suite();
    }
}
