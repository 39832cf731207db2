package litmus.internal.remote;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import litmus.session.SessionOptions;

/** {@link SessionOptions} in the types that the wire carries, less the directory and the selection. */
record RemoteOptions(
        SessionOptions.Audience audience,
        SessionOptions.Mode mode,
        long testMillis,
        long cellMillis,
        List<String> classPath,
        List<String> compilerOptions,
        List<String> jvmOptions,
        Map<String, String> environment) {

    static RemoteOptions of(SessionOptions options) {
        return new RemoteOptions(
                options.audience(),
                options.mode(),
                options.testTimeout().toMillis(),
                options.cellTimeout().toMillis(),
                options.classPath().stream().map(Path::toString).toList(),
                options.compilerOptions(),
                options.jvmOptions(),
                options.environment());
    }

    SessionOptions.Builder toBuilder() {
        return SessionOptions.builder()
                .audience(audience)
                .mode(mode)
                .testTimeout(Duration.ofMillis(testMillis))
                .cellTimeout(Duration.ofMillis(cellMillis))
                .classPath(classPath.stream().map(Path::of).toList())
                .compilerOptions(compilerOptions)
                .jvmOptions(jvmOptions)
                .environment(environment);
    }
}
