package litmus.internal.magic;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.bundle.DisplayBundles;
import litmus.internal.html.Points;
import litmus.internal.option.ListOptions;
import litmus.internal.option.ReportOptions;
import litmus.internal.option.ReportRequest;
import litmus.internal.option.SelectionOptions;
import litmus.internal.reporter.Reporters;
import litmus.internal.reporter.TestListing;
import litmus.internal.select.Order;
import litmus.internal.select.Selection;
import litmus.internal.session.CellFailure;
import litmus.internal.session.DocumentSession;
import litmus.internal.session.MagicContext;
import litmus.internal.session.Session;
import litmus.internal.session.TestPlan;
import litmus.internal.session.TestQuery;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Summary;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One use of {@code %tests}, with its arguments. Misuse is an {@link IllegalArgumentException}. */
@Command(name = "%tests", sortOptions = false, abbreviateSynopsis = true)
final class TestsMagicCall {
    @Parameters(paramLabel = "FILTER", description = "Names and tags, as for --select.")
    private List<String> filters = new ArrayList<>();

    @Mixin
    private SelectionOptions selecting = new SelectionOptions();

    @Mixin
    private ListOptions listing = new ListOptions();

    @Mixin
    private ReportOptions reporting = new ReportOptions();

    @SuppressWarnings("UnusedVariable") // picocli reads it.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    private final MagicContext context;
    private final Session session;

    TestsMagicCall(MagicContext context) {
        this.context = context;
        session = context.session();
    }

    void run() throws IOException {
        Selection selection = selecting.selection(filters);
        Order order = selecting.order();
        List<ReportRequest> reports = reporting.asked(context.options().directory(), false);
        reports.forEach(ReportRequest::checkFile);
        reports.forEach(this::reporterOf);
        StringBuilder text = new StringBuilder();
        if (listing.listsReporters()) {
            reporterNames().forEach(name -> text.append(name).append('\n'));
        } else if (listing.listsTests()) {
            ReportRequest report = reports.isEmpty() ? reporting.console(false) : reports.get(0);
            TestListing tests = new TestListing(Map.of(
                    "",
                    session.tests().stream().filter(listing.listed(selection)).toList()));
            report.write(listing.text(tests, report.name()), text);
        } else if (hasTestsToRun(selection)) {
            runAndReport(selection, order, reports);
        }
        show(text);
    }

    private boolean hasTestsToRun(Selection selection) {
        boolean hasAny = session.tests().stream().anyMatch(selection);
        if (!hasAny && !selection.isDefault()) {
            throw new IllegalArgumentException(
                    "No test matches. The option -l lists them. Put a name with spaces in quotes.");
        }
        if (!hasAny) {
            context.show(new Event.Notice("There are no tests to run yet."));
        }
        // In the other modes the tests run later, with their own order and isolation, so they must not run here.
        return hasAny && context.options().mode() == SessionOptions.Mode.EAGER;
    }

    private void runAndReport(Selection selection, Order first, List<ReportRequest> reports) {
        Order order = first;
        List<TestResult> results = runOnce(selection, order);
        for (int round = 1; round < selecting.repeat() && Summary.of(results).failed() == 0; round++) {
            order = selecting.order();
            results = runOnce(selection, order);
        }
        List<TestResult> reported =
                reports.isEmpty() ? results : DocumentSession.of(session).withOldOnesStale(results, context.cell());
        boolean showsTable = reports.stream().allMatch(report -> report.file().isPresent());
        if (order.seed().isPresent()
                && reports.stream()
                        .allMatch(report ->
                                report.file().isPresent() || report.name().equals(Reporters.CONSOLE))) {
            context.show(new Event.Notice("--sort=" + order));
        }
        StringBuilder text = new StringBuilder();
        for (ReportRequest report : reports) {
            report.withSeedOf(order).write(reporterOf(report), List.of(new FileResults("", reported)), text);
        }
        show(text);
        String slowest = reporting.slowest(List.of(new FileResults("", results)));
        if (!slowest.isEmpty()
                && reports.stream()
                        .noneMatch(report ->
                                report.file().isEmpty() && report.name().equals(Reporters.CONSOLE))) {
            context.show(new Event.Notice(slowest.stripTrailing()));
        }
        if (showsTable) {
            showTable(results, selection);
        } else if (Summary.of(reported).failed() > 0) {
            throw new CellFailure(new CellError(
                    CellError.Kind.RED_TESTS,
                    "TestsFailed",
                    Summary.of(reported).toString(),
                    context.cell().start(),
                    List.of()));
        }
    }

    private List<TestResult> runOnce(Selection selection, Order order) {
        // Tests that a headless run's command line excluded stay excluded, but this call may still name hidden ones.
        Predicate<TestInfo> allowed =
                test -> test.tags().hidden() || context.options().selection().test(test);
        return session.run(new TestPlan(selection.and(allowed), order, selecting.parallel(), selecting.timeout()));
    }

    private void showTable(List<TestResult> results, Selection selection) {
        context.showResults(
                results,
                new TestQuery(
                        selection,
                        Points.areGiven(session.tests())
                                ? Optional.of(shown -> DisplayBundles.points(Points.of(shown)))
                                : Optional.empty()));
    }

    private Reporter reporterOf(ReportRequest report) {
        return Reporters.builtIn(report.name())
                .or(() -> session.reporter(report.name()))
                .or(() -> new Reporters(context.classPath()).find(report.name()))
                .orElseThrow(() -> report.unknown(reporterNames()));
    }

    private List<String> reporterNames() {
        return Stream.concat(
                        new Reporters(context.classPath()).names().stream(),
                        session.reporterNames().stream().sorted())
                .distinct()
                .toList();
    }

    private void show(StringBuilder text) {
        if (!text.isEmpty()) {
            context.show(new Event.Output(false, text.toString()));
        }
    }
}
