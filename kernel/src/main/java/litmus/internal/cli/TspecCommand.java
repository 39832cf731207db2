package litmus.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import litmus.internal.command.Terminal;
import litmus.internal.report.Palette;
import litmus.internal.strum.Level;
import litmus.internal.strum.Strum;
import litmus.internal.strum.StrumOptions;
import litmus.internal.tspec.SideEffects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Runs command tests, with strum's flags, output and exit statuses.",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        exitCodeOnInvalidInput = 3,
        exitCodeOnExecutionException = 2,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:everything passed",
            "1:a test failed, or was recorded",
            "2:a file could not be run",
            "3:usage error"
        })
final class TspecCommand implements Callable<Integer> {
    private static final int INTERRUPTED = 130;

    /** When to use colour. */
    enum Colour {
        AUTO,
        ALWAYS,
        NEVER
    }

    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(
            paramLabel = "TARGET",
            description = "A .tspec file, a folder to search for them, or a notebook. The default is tests.")
    List<Path> targets = new ArrayList<>();

    @Option(
            names = {"-v", "--verbose"},
            description = "Show every command and assertion.")
    boolean verbose;

    @Option(
            names = {"-q", "--quiet"},
            description = "Show only warnings and errors.")
    boolean quiet;

    @Option(
            names = {"-l", "--log-level"},
            paramLabel = "LEVEL",
            description = "trace, debug, verbose, info (the default), warn, error or fatal.")
    @Nullable
    Level level;

    @Option(
            names = {"-c", "--color"},
            paramLabel = "WHEN",
            description = "auto (the default), always or never.")
    Colour colour = Colour.AUTO;

    @Option(
            names = {"-n", "--noescape"},
            description = "Show payloads and output without escapes.")
    boolean noEscape;

    @Option(names = "--gitignore", description = "Print the .gitignore entry for .side_effects, and run nothing.")
    boolean gitignore;

    @Option(names = "--record", description = "Rewrite the expectations that do not hold, from what happens.")
    boolean record;

    @Option(names = "--fix", description = "Rewrite wrong and missing byte counts, then run.")
    boolean fix;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            description = "Run N folders side by side. The report stays in order.")
    int jobs = 1;

    @Override
    public Integer call() {
        picocli.CommandLine command = Objects.requireNonNull(spec).commandLine();
        if (jobs < 1) {
            throw new ParameterException(command, "--jobs must be at least 1.");
        }
        if (gitignore) {
            command.getOut().println(SideEffects.NAME + "/");
            return 0;
        }
        StrumOptions options = new StrumOptions(chosenLevel(), palette(), !noEscape, record, fix, jobs);
        try {
            return new Strum(options, command.getOut(), command.getErr()).run(targets);
        } catch (InterruptedException e) {
            return INTERRUPTED;
        }
    }

    private Level chosenLevel() {
        if (level != null) {
            return level;
        }
        if (verbose) {
            return Level.VERBOSE;
        }
        return quiet ? Level.WARN : Level.INFO;
    }

    private Palette palette() {
        return colour == Colour.ALWAYS
                ? Palette.ANSI
                : Palette.forOutput(colour == Colour.AUTO && Terminal.isAttached());
    }
}
