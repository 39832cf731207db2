package litmus.internal.option;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import litmus.internal.reporter.Reporters;
import litmus.internal.reporter.SlowestTests;
import litmus.internal.reporter.Verbosity;
import litmus.report.FileResults;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which reports to write, and where. */
public final class ReportOptions {
    /** The values of {@code --color}. */
    enum Color {
        ALWAYS,
        DEFAULT,
        AUTO,
        NEVER
    }

    /** The values of {@code --colour-mode}. */
    enum ColourMode {
        ANSI,
        DEFAULT,
        NONE
    }

    @Option(
            names = {"-r", "--reporter"},
            paramLabel = "NAME[::key=value]",
            description =
                    "console, teamcity, xml, tap, junit, json, html, github or your own. Repeat it with ::out=FILE for several.")
    private List<String> reporters = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the report to this file.")
    private @Nullable String output;

    @Option(names = "--tap", description = "The same as -r tap.")
    private boolean tap;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML to this file.")
    private @Nullable String junit;

    @Option(
            names = {"-s", "--summary"},
            description = "Show only the summary.")
    private boolean summary;

    @Option(
            names = {"-f", "--fail"},
            description = "Show only the tests that failed.")
    private boolean fail;

    @Option(
            names = {"-p", "--pass"},
            description = "Show only the tests that passed.")
    private boolean pass;

    @Option(
            names = {"-v", "--verbosity"},
            paramLabel = "LEVEL",
            description = "quiet, normal, high or full.")
    private @Nullable Verbosity verbosity;

    @Option(names = "--durations", paramLabel = "N", description = "List the N slowest tests, or with 0 all of them.")
    private @Nullable Integer durations;

    @Option(names = "--color", paramLabel = "WHEN", description = "always, default or never.")
    private Color color = Color.DEFAULT;

    @Option(names = "--colour-mode", paramLabel = "MODE", description = "ansi, default or none.")
    private ColourMode colourMode = ColourMode.DEFAULT;

    /**
     * Exactly the reports that were asked for, which may be none.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public List<ReportRequest> asked(Path folder, boolean isColourTerminal) {
        if (durations != null && (durations < 0 || durations > 999_999_999)) {
            throw new IllegalArgumentException(
                    "--durations needs a number of tests, as in --durations 10, or 0 for all.");
        }
        List<String> texts = new ArrayList<>(reporters);
        if (tap && !texts.contains("tap")) {
            texts.add("tap");
        }
        if (texts.isEmpty() && (output != null || summary || fail || pass || verbosity != null)) {
            texts.add(Reporters.CONSOLE);
        }
        List<ReportRequest> reports = new ArrayList<>();
        for (String text : texts) {
            ReportRequest report = ReportRequest.parse(text, folder, output);
            boolean isConsole = report.name().equals(Reporters.CONSOLE);
            reports.add(
                    isConsole
                            ? report.withDefaults(consoleOptions(
                                    isColourTerminal && report.file().isEmpty()))
                            : report);
        }
        if (junit != null) {
            reports.add(ReportRequest.parse("junit", folder, junit));
        }
        if (reports.stream()
                        .map(report ->
                                report.file().map(file -> file.toAbsolutePath().normalize()))
                        .distinct()
                        .count()
                < reports.size()) {
            throw new IllegalArgumentException(
                    "Two reports would be written to one place. Give each its own file, as in -r json::out=report.json.");
        }
        return reports;
    }

    /** The console on standard output, for a run whose reports all go to files. */
    public ReportRequest console(boolean isColourTerminal) {
        return new ReportRequest(Reporters.CONSOLE, consoleOptions(isColourTerminal), Optional.empty());
    }

    /** What {@code --durations} asks for, or nothing. A console report has it already. */
    public String slowest(List<FileResults> files) {
        return durations == null ? "" : SlowestTests.of(files, durations);
    }

    private Map<String, String> consoleOptions(boolean isColourTerminal) {
        boolean never = color == Color.NEVER || colourMode == ColourMode.NONE;
        boolean always = color == Color.ALWAYS || colourMode == ColourMode.ANSI;
        Map<String, String> options = new LinkedHashMap<>();
        options.put("color", !never && (always || isColourTerminal) ? "always" : "never");
        options.put(
                "verbosity",
                Objects.requireNonNullElse(verbosity, Verbosity.NORMAL).name().toLowerCase(Locale.ROOT));
        options.put("show", summary ? "summary" : fail && pass ? "fail,pass" : fail ? "fail" : pass ? "pass" : "all");
        if (durations != null) {
            options.put("durations", durations.toString());
        }
        return options;
    }
}
