package litmus.internal.tspec;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import litmus.internal.process.JavaOptionVariables;
import litmus.internal.process.WindowsPrograms;

/**
 * How commands run.
 *
 * @param folder their working folder, which holds {@code .side_effects}
 * @param environment added to this process's own
 * @param timeout for a command that sets none; zero means none
 * @param escape whether failures show invisible bytes as escapes
 */
public record CommandSettings(
        Path folder, Map<String, String> environment, Duration timeout, boolean escape, CommandListener listener) {
    public CommandSettings {
        folder = folder.toAbsolutePath();
        environment = Map.copyOf(environment);
    }

    public static CommandSettings in(Path folder) {
        return new CommandSettings(folder, Map.of(), Duration.ofSeconds(60), true, CommandListener.NONE);
    }

    public CommandSettings withEnvironment(Map<String, String> environment) {
        return new CommandSettings(folder, environment, timeout, escape, listener);
    }

    public CommandSettings withTimeout(Duration timeout) {
        return new CommandSettings(folder, environment, timeout, escape, listener);
    }

    public CommandSettings withEscape(boolean escape) {
        return new CommandSettings(folder, environment, timeout, escape, listener);
    }

    public CommandSettings withListener(CommandListener listener) {
        return new CommandSettings(folder, environment, timeout, escape, listener);
    }

    ProcessBuilder process(List<String> words) {
        ProcessBuilder builder =
                new ProcessBuilder(WindowsPrograms.withQuotesEscaped(words)).directory(folder.toFile());
        JavaOptionVariables.restoreIn(builder.environment());
        builder.environment().putAll(environment);
        return builder;
    }

    String searchPath() {
        return environment.getOrDefault("PATH", Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"));
    }
}
