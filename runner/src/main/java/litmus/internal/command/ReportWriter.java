package litmus.internal.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import litmus.internal.option.ReportOptions;
import litmus.internal.option.ReportRequest;
import litmus.internal.reporter.JsonReporter;
import litmus.internal.reporter.Reporters;
import litmus.internal.select.Order;
import litmus.report.FileResults;
import litmus.report.Reporter;

/**
 * Writes the reports of a run. A console report on standard output is added, unless the user asked for a console report
 * or sent another report there.
 */
final class ReportWriter {
    private final List<ReportRequest> reports = new ArrayList<>();
    private final ReportOptions options;
    private final Reporters reporters;
    private final Map<String, Reporter> given;
    private final Terminal terminal;

    ReportWriter(ReportOptions options, Reporters reporters, Map<String, Reporter> given, Terminal terminal) {
        this.options = options;
        this.reporters = reporters;
        this.given = given;
        this.terminal = terminal;
        reports.addAll(options.asked(Path.of(""), terminal.supportsColour()));
        if (reports.stream().noneMatch(report -> report.file().isEmpty() || isConsole(report))) {
            reports.add(options.console(terminal.supportsColour()));
        }
        reports.forEach(ReportRequest::checkFile);
    }

    /** The report that a listing takes the place of. */
    ReportRequest first() {
        return reports.get(0);
    }

    List<String> reporterNames() {
        return Stream.concat(reporters.names().stream(), given.keySet().stream())
                .distinct()
                .toList();
    }

    /** Finds mistakes before the run, and gives the names of the reporters that a cell must register. */
    Set<String> prepare(BooleanSupplier cellsRegisterAny) {
        Set<String> wanted = new HashSet<>();
        for (ReportRequest report : reports) {
            if (given.containsKey(report.name())
                    || reporters.find(report.name()).map(report::configure).isPresent()) {
                continue;
            }
            if (!cellsRegisterAny.getAsBoolean()) {
                throw report.unknown(reporterNames());
            }
            wanted.add(report.name());
        }
        return wanted;
    }

    /** Prints a random order's seed before the run, so that it is known even if the run never ends. */
    void announceSeed(Order order) {
        if (order.seed().isEmpty()) {
            return;
        }
        if (isConsoleOnScreen()) {
            terminal.print("litmus: --sort=" + order + "\n");
        } else {
            terminal.tell("--sort=" + order);
        }
    }

    /**
     * Returns whether every report was written. One that fails does not stop the others.
     *
     * @param measures further entries of a JSON report
     */
    boolean write(List<FileRun> runs, Order order, Map<String, JsonNode> measures) {
        Map<String, Reporter> own = new HashMap<>(given);
        runs.forEach(run -> run.reporters().forEach(own::putIfAbsent));
        boolean isComplete = true;
        for (ReportRequest report : reports) {
            // On the screen an unreadable file has its message. A report that travels must not look green without it.
            boolean isScreen = isConsole(report) && report.file().isEmpty();
            List<FileResults> results = runs.stream()
                    .filter(run -> !isScreen || run.problem().isEmpty())
                    .map(FileRun::results)
                    .toList();
            if (results.isEmpty() && !runs.isEmpty()) {
                continue;
            }
            try {
                Reporter reporter = Optional.ofNullable(own.get(report.name()))
                        .or(() -> reporters.find(report.name()))
                        .orElseThrow(() -> report.unknown(reporterNames()));
                if (reporter instanceof JsonReporter json) {
                    json.add(measures);
                }
                StringBuilder text = new StringBuilder();
                // The built-in formats' options mean nothing to a reporter that has taken one's name.
                boolean isReplaced = own.containsKey(report.name())
                        && Reporters.builtIn(report.name()).isPresent();
                (isReplaced ? new ReportRequest(report.name(), Map.of(), report.file()) : report.withSeedOf(order))
                        .write(reporter, results, text);
                terminal.print(text);
            } catch (IllegalArgumentException fault) {
                terminal.tell(String.valueOf(fault.getMessage()));
                isComplete = false;
            }
        }
        // Standard output may be a document for a program, so the list does not go there.
        String slowest = options.slowest(runs.stream().map(FileRun::results).toList());
        if (!slowest.isEmpty() && (!isConsoleOnScreen() || own.containsKey(Reporters.CONSOLE))) {
            terminal.tell(slowest);
        }
        return isComplete;
    }

    /** Shows lines for a person under the console's report. Any other standard output may be a document for a program. */
    void addForReader(String lines) {
        if (isConsoleOnScreen()) {
            terminal.print("\n" + lines + "\n");
        } else {
            terminal.tell(lines);
        }
    }

    private boolean isConsoleOnScreen() {
        return reports.stream()
                .anyMatch(report -> isConsole(report) && report.file().isEmpty());
    }

    private static boolean isConsole(ReportRequest report) {
        return report.name().equals(Reporters.CONSOLE);
    }
}
