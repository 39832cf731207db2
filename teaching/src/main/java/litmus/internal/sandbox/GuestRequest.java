package litmus.internal.sandbox;

import java.util.List;
import java.util.Map;
import litmus.internal.session.Cell;

/** From a {@link Sandbox} to its {@link Guest}, which gives each one {@link GuestReply}. */
sealed interface GuestRequest {
    /** {@code data} maps each place in the working folder to the file or folder that is copied there. */
    record Open(
            Map<String, String> data,
            List<String> classPath,
            List<String> compilerOptions,
            List<String> jvmOptions,
            Map<String, String> environment,
            long testMillis,
            long cellMillis)
            implements GuestRequest {}

    /** Declares the cell's tests, and runs none. */
    record Evaluate(Cell cell) implements GuestRequest {}

    record RunTests(List<Integer> numbers) implements GuestRequest {}

    record ListDefinitions() implements GuestRequest {}
}
