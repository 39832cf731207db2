package litmus.sandbox;

import java.util.List;
import java.util.Map;
import litmus.session.Cell;

/** From a {@link Box} to its {@link Guest}, which gives each one {@link Answer}. */
sealed interface Order {
    /** {@code data} maps each place in the working folder to the file or folder that is copied there. */
    record Open(
            Map<String, String> data,
            List<String> classPath,
            List<String> compilerOptions,
            List<String> jvmOptions,
            Map<String, String> environment,
            long testMillis,
            long cellMillis)
            implements Order {}

    /** Declares the cell's tests, and runs none. */
    record Evaluate(Cell cell) implements Order {}

    record RunTests(List<Integer> numbers) implements Order {}

    record ListDefinitions() implements Order {}
}
