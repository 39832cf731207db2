package litmus.internal.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.headless.OutputMasks;
import litmus.internal.notebook.UnreadableFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make tests of outputs, and record them. */
final class OutputOptions {
    @Option(names = "--outputs", description = "Each cell's saved output is a test too.")
    private boolean outputs;

    @Option(names = "--mask", paramLabel = "RE", description = "With --outputs: text that may vary.")
    private List<String> masks = new ArrayList<>();

    @Option(
            names = "--sanitize-with",
            paramLabel = "FILE",
            description = "With --outputs: a file of masks in nbval's form.")
    private @Nullable Path file;

    @Option(names = "--record", description = "Rewrite the output fences of Markdown that do not hold.")
    private boolean records;

    boolean records() {
        return records;
    }

    Optional<OutputMasks> masks() throws UnreadableFile {
        if (!outputs && (file != null || !masks.isEmpty())) {
            throw new IllegalArgumentException("Masks apply to saved outputs. Add --outputs.");
        }
        if (!outputs) {
            return Optional.empty();
        }
        OutputMasks all = file == null ? OutputMasks.DEFAULT : OutputMasks.DEFAULT.plusFile(file);
        for (String mask : masks) {
            all = all.plus(mask, "…");
        }
        return Optional.of(all);
    }
}
