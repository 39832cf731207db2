package litmus.internal.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import litmus.internal.link.StepProbes;
import litmus.internal.projecttest.ProjectTest;
import litmus.internal.projecttest.ProjectTests;
import litmus.internal.result.LineRange;
import litmus.internal.session.SideRun;
import litmus.internal.session.TraceControl;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.SourceTexts;
import litmus.internal.source.Splitter;
import litmus.internal.source.TraceLine;
import litmus.internal.trace.Trace;
import litmus.internal.trace.TraceTarget;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.ClassPasses;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerTrace;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.session.Event;
import litmus.session.SessionOptions;

/** The {@link TraceControl} of a running cell. */
final class CellTraces implements TraceControl {
    private final CellRun cell;
    private Optional<Runnable> ending = Optional.empty();
    private boolean hasCellFailed;

    CellTraces(CellRun cell) {
        this.cell = cell;
    }

    /** Has the magic of a {@code %%trace} line begin its work. To everything else that line is a comment. */
    void beginIfAsked(Source source) {
        if (ending.isEmpty()
                && !cell.isRefreshing()
                && isPossible()
                && cell.options().mode() != SessionOptions.Mode.LIST) {
            TraceLine.in(source).ifPresent(call -> new MagicRun(cell).runUnrecorded(call));
        }
    }

    /** Call this once the cell and its tests have run. */
    void end(boolean hasFailed) {
        hasCellFailed = hasFailed;
        ending.ifPresent(Runnable::run);
    }

    @Override
    public boolean isPossible() {
        return cell.workspace().workerClient().isolation().isEmpty();
    }

    @Override
    public void traceCell(boolean draws, Consumer<Optional<Trace>> atEnd) {
        WorkerClient worker = cell.workspace().workerClient();
        Source source = new Source(cell.cell().text(), cell.cell().start());

        WorkerTrace recording = new WorkerTrace(
                worker,
                new Request.BeginTrace(
                        new TraceTarget(source.lines(), Optional.empty(), draws),
                        draws ? earlierVariablesIn(source) : List.of()));
        ClassPasses.InForce probes = worker.passes().inSession(StepProbes.PASS);
        ending = Optional.of(() -> {
            Optional<Trace> trace;
            try (probes) {
                // A reset closes the worker.
                trace = worker.equals(cell.workspace().workerClient()) ? recording.finish() : Optional.empty();
            }
            // Why nothing ran is plain from the error.
            if (!hasCellFailed || trace.filter(Trace::isEmpty).isEmpty()) {
                atEnd.accept(trace);
            }
            if (!cell.cancellation().isCancelled() && cell.workspace().suite().outdateSlowedTests()) {
                cell.show(new Event.Notice(
                        "A test timed out in this trace. Its verdict comes from a run without the trace."));
                cell.workspace().suite().settleAll();
            }
        });
    }

    @Override
    public TracedTest traceTest(TestInfo test, boolean draws) throws InterruptedException {
        WorkerClient worker = cell.workspace().workerClient();
        Request.BeginTrace begin = new Request.BeginTrace(
                new TraceTarget(new LineRange(test.location(), 0), Optional.of(test), draws), List.of());
        SideRun side = SideRun.of(cell.engine(), test::equals);
        Optional<ProjectTest> ofProject = cell.engine().project().ifOpen().stream()
                .flatMap(open -> open.ownTests().stream())
                .filter(each -> each.info().equals(test))
                .findFirst();
        List<SideRun.Outcome> outcomes;
        Optional<Trace> trace;
        try (var unused = worker.passes().inCopies(StepProbes.PASS)) {
            Supplier<Optional<Trace>> finish = ofProject.isPresent()
                    ? ProjectTests.traceNextRun(ofProject.get(), begin)
                    : new WorkerTrace(worker, begin)::finish;
            try {
                outcomes = side.runAll();
            } finally {
                trace = finish.get();
            }
        }
        return new TracedTest(
                outcomes.isEmpty() ? SideRun.Outcome.leftOut(test, "its cell has not run") : outcomes.get(0), trace);
    }

    @Override
    public Optional<String> textAround(Location place) {
        return cell.engine()
                .texts()
                .named(place.sourceName())
                .map(SourceTexts.Text::text)
                .or(() -> cell.engine()
                        .project()
                        .ifOpen()
                        .map(open -> open.build().graph().sources().get(place.file())));
    }

    /** Those that the text names, but for any that it declares anew. */
    private List<Request.HeldVariable> earlierVariablesIn(Source source) {
        Set<String> named = new HashSet<>();
        try {
            List<Part> parts = Splitter.split(source, cell.workspace().definitions()::isDefined);
            parts.forEach(part -> named.addAll(part.code().unqualifiedWords()));
            parts.stream()
                    .filter(part -> part.kind() == Part.Kind.VARIABLE)
                    .forEach(part -> named.removeAll(part.declaredNames()));
        } catch (SourceFault reportedWhenItRuns) {
            return List.of();
        }
        return cell.workspace().definitions().variables().held().stream()
                .filter(variable -> named.contains(variable.name()))
                .toList();
    }
}
