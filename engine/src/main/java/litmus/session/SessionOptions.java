package litmus.session;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import litmus.result.TestInfo;

/**
 * How a session starts.
 *
 * @param directory the working folder of the user's code
 * @param selection the tests that run when declared
 * @param testTimeout zero means none
 * @param cellTimeout for a cell's plain code and magics; zero means none
 * @param environment added to that of the user's code and commands
 *
 */
public record SessionOptions(
        Path directory,
        Audience audience,
        Mode mode,
        Predicate<TestInfo> selection,
        Duration testTimeout,
        Duration cellTimeout,
        List<Path> classPath,
        List<String> compilerOptions,
        List<String> jvmOptions,
        Map<String, String> environment) {

    /** Who is at the other end. */
    public enum Audience {
        NOTEBOOK,
        /** No cells, so declaring a variable again always re-runs its tests. */
        PROMPT,
        /** Nobody, so {@code %watch} is ignored. */
        HEADLESS
    }

    /** When tests run. */
    public enum Mode {
        /** When declared, and again when affected. */
        EAGER,
        /** Only in {@link Session#run}. */
        DEFERRED,
        /** Never, and neither does anything else: cells only add to {@link Session#tests}. */
        LIST
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Starts from a notebook session in the current folder. The list options add to what is there. */
    public static final class Builder {
        private Path directory = Path.of("");
        private Audience audience = Audience.NOTEBOOK;
        private Mode mode = Mode.EAGER;
        private Predicate<TestInfo> selection = test -> !test.tags().hidden();
        private Duration testTimeout = Duration.ofSeconds(60);
        private Duration cellTimeout = Duration.ZERO;
        private final List<Path> classPath = new ArrayList<>();
        private final List<String> compilerOptions = new ArrayList<>();
        private final List<String> jvmOptions = new ArrayList<>();
        private final Map<String, String> environment = new LinkedHashMap<>();

        private Builder() {}

        public Builder directory(Path directory) {
            this.directory = directory;
            return this;
        }

        public Builder audience(Audience audience) {
            this.audience = audience;
            return this;
        }

        public Builder mode(Mode mode) {
            this.mode = mode;
            return this;
        }

        public Builder selection(Predicate<TestInfo> selection) {
            this.selection = selection;
            return this;
        }

        public Builder testTimeout(Duration testTimeout) {
            this.testTimeout = testTimeout;
            return this;
        }

        public Builder cellTimeout(Duration cellTimeout) {
            this.cellTimeout = cellTimeout;
            return this;
        }

        public Builder classPath(List<Path> entries) {
            entries.forEach(entry -> classPath.add(entry.toAbsolutePath()));
            return this;
        }

        public Builder compilerOptions(List<String> options) {
            compilerOptions.addAll(options);
            return this;
        }

        public Builder jvmOptions(List<String> options) {
            jvmOptions.addAll(options);
            return this;
        }

        public Builder environment(Map<String, String> variables) {
            environment.putAll(variables);
            return this;
        }

        public SessionOptions build() {
            return new SessionOptions(
                    directory.toAbsolutePath(),
                    audience,
                    mode,
                    selection,
                    testTimeout,
                    cellTimeout,
                    List.copyOf(classPath),
                    List.copyOf(compilerOptions),
                    List.copyOf(jvmOptions),
                    Map.copyOf(environment));
        }
    }
}
