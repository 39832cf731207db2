package litmus.internal.option;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.notebook.OutputFile;
import litmus.internal.notebook.TestFiles;
import litmus.internal.select.Order;
import litmus.report.FileResults;
import litmus.report.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * One report to write. Its methods throw {@link IllegalArgumentException} with a message for the user.
 *
 * @param name the reporter's
 * @param file empty for standard output
 */
public record ReportRequest(String name, Map<String, String> options, Optional<Path> file) {
    private static final Set<String> SEEDED = Set.of("json", "tap", "xml");

    /** Reads {@code NAME::key=value}, in which the key {@code out} names the file, and {@code -} standard output. */
    static ReportRequest parse(String text, Path folder, @Nullable String output) {
        List<String> parts = List.of(text.split("::", -1));
        Map<String, String> options = new LinkedHashMap<>();
        for (String part : parts.subList(1, parts.size())) {
            int equals = part.indexOf('=');
            if (equals < 1) {
                throw new IllegalArgumentException(
                        "Malformed reporter \"" + text + "\". Write it as in console::verbosity=high.");
            }
            options.put(part.substring(0, equals), part.substring(equals + 1));
        }
        Optional<String> file = Optional.ofNullable(options.containsKey("out") ? options.remove("out") : output);
        return new ReportRequest(
                parts.get(0), options, file.filter(name -> !name.equals("-")).map(folder::resolve));
    }

    ReportRequest withDefaults(Map<String, String> defaults) {
        Map<String, String> all = new LinkedHashMap<>(defaults);
        all.putAll(options);
        return new ReportRequest(name, all, file);
    }

    /** Passes the seed of a random order to the reporters that can show it. */
    public ReportRequest withSeedOf(Order order) {
        return order.seed().isPresent() && SEEDED.contains(name)
                ? withDefaults(Map.of("seed", Long.toString(order.seed().getAsLong())))
                : this;
    }

    /** Refuses to overwrite a folder or a file of tests, as the mistake {@code --junit a.ipynb b.ipynb} would. */
    public void checkFile() {
        if (file.isEmpty()) {
            return;
        }
        Path path = file.get();
        if (Files.isDirectory(path)) {
            throw new IllegalArgumentException(path + " is a folder. Name a file for the " + name + " report.");
        }
        if (Files.exists(path) && TestFiles.mayHoldTests(path)) {
            throw new IllegalArgumentException(
                    "The " + name + " report would overwrite " + path + ". Name another file for it.");
        }
    }

    public IllegalArgumentException unknown(Collection<String> known) {
        return new IllegalArgumentException(
                "Unknown reporter \"" + name + "\". The reporters are " + String.join(", ", known) + ".");
    }

    public Reporter configure(Reporter reporter) {
        options.forEach((key, value) -> {
            if (!reporter.configure(key, value)) {
                throw new IllegalArgumentException("The reporter " + name + " has no option \"" + key + "\".");
            }
        });
        return reporter;
    }

    /** Writes the whole report or none of it, to its file or else to {@code out}. */
    public void write(Reporter reporter, List<FileResults> results, Appendable out) {
        StringBuilder text = new StringBuilder();
        try {
            configure(reporter).report(results, text);
        } catch (IllegalArgumentException misuse) {
            throw misuse;
        } catch (IOException | RuntimeException | LinkageError fault) {
            throw new IllegalArgumentException("The reporter " + name + " failed: " + fault, fault);
        }
        write(text.toString(), out);
    }

    public void write(String text, Appendable out) {
        try {
            if (file.isEmpty()) {
                out.append(text);
            } else {
                OutputFile.write(file.get(), text);
            }
        } catch (IOException fault) {
            throw new IllegalArgumentException(fault.getMessage(), fault);
        }
    }
}
