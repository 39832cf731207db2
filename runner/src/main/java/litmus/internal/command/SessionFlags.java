package litmus.internal.command;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import litmus.internal.option.TimeLimitParser;
import litmus.internal.property.PropertySearch;
import litmus.internal.setup.EnvironmentSettings;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that configure each file's session. Every command that runs notebooks has them. */
public final class SessionFlags {
    @Option(
            names = "--cell-timeout",
            paramLabel = "SECONDS",
            converter = TimeLimitParser.class,
            description = "For a cell's plain code; 0 means no limit. The default is 600, except in grading.")
    private @Nullable Duration cellTimeout;

    @Option(
            names = {"--class-path", "--classpath"},
            paramLabel = "PATHS",
            description = "Jars and folders of classes, as for java.")
    private List<String> classPath = new ArrayList<>();

    @Option(names = "--env", paramLabel = "NAME=VALUE", description = "A variable for the code and its commands.")
    private Map<String, String> environment = new LinkedHashMap<>();

    @Option(names = "--seed", paramLabel = "N", description = "Give FOR_ALL other cases: a whole number, or random.")
    private @Nullable String seed;

    public List<Path> classPath() {
        return classPath.stream()
                .flatMap(text -> EnvironmentSettings.classPath(text).stream())
                .toList();
    }

    /** The change that these make to a session's options, with this limit for each test. */
    public Consumer<SessionOptions.Builder> toChange(Optional<Duration> testTimeout) {
        if (environment.containsKey("")) {
            throw new IllegalArgumentException("--env needs a name, as in --env MODE=fast.");
        }
        List<Path> entries = classPath();
        List<String> seeding = seed == null ? List.of() : List.of("-D" + PropertySearch.SEED + "=" + numberOf(seed));
        return session -> {
            session.jvmOptions(seeding).classPath(entries).environment(environment);
            testTimeout.ifPresent(session::testTimeout);
            Optional.ofNullable(cellTimeout).ifPresent(session::cellTimeout);
        };
    }

    private static long numberOf(String seed) {
        try {
            return seed.equalsIgnoreCase("random")
                    ? new SplittableRandom().nextInt(1_000_000_000)
                    : Long.parseLong(seed);
        } catch (NumberFormatException other) {
            throw new IllegalArgumentException("--seed needs a whole number or random, as in --seed 42.", other);
        }
    }
}
