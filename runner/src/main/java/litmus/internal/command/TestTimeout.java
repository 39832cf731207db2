package litmus.internal.command;

import java.time.Duration;
import java.util.Optional;
import litmus.internal.option.TimeLimitParser;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --timeout}, for the commands that run one notebook and select no tests. */
public final class TestTimeout {
    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            converter = TimeLimitParser.class,
            description = "For each test. The default is 60.")
    private @Nullable Duration timeout;

    public Optional<Duration> given() {
        return Optional.ofNullable(timeout);
    }
}
