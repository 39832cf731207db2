package litmus.command;

import java.time.Duration;
import java.util.Optional;
import litmus.option.Seconds;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --timeout}, for the commands that run one notebook and select no tests. */
final class TestTimeout {
    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "For each test. The default is 60.")
    private @Nullable Duration timeout;

    Optional<Duration> given() {
        return Optional.ofNullable(timeout);
    }
}
