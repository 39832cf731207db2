package litmus.internal.headless;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.coverage.CountedCode;
import litmus.internal.reporter.Checkout;
import litmus.result.Location;

/** Names the files of a notebook's code from the current folder, so that several notebooks agree on a file that they share. */
final class CoveragePlaces implements Function<CountedCode, Location> {
    private static final Pattern CELL_OF_LOADED_NOTEBOOK = Pattern.compile("(.*\\.ipynb), cell (\\d+)");

    private final Path notebook;
    private final Map<String, Optional<Path>> loaded = new HashMap<>();

    CoveragePlaces(Path notebook) {
        this.notebook = notebook.toAbsolutePath().normalize();
    }

    @Override
    public Location apply(CountedCode code) {
        return of(code.start(), code.file());
    }

    /** Takes a place as the session names it, and the path of its file if that is one of a project. */
    Location of(Location start, Optional<Path> ofProject) {
        if (ofProject.isPresent()) {
            return Location.inFile(nameOf(ofProject.get()), start.line());
        } else if (start.file().isEmpty() || notebook.endsWith(start.file())) {
            return new Location(nameOf(notebook), start.cell(), start.line());
        }
        Matcher cell = CELL_OF_LOADED_NOTEBOOK.matcher(start.file());
        return loaded.computeIfAbsent(cell.matches() ? cell.group(1) : start.file(), this::find)
                .map(file ->
                        new Location(nameOf(file), cell.matches() ? Integer.parseInt(cell.group(2)) : 0, start.line()))
                .orElse(start);
    }

    private Optional<Path> find(String name) {
        try {
            return Checkout.around(notebook).findLoaded(name, notebook);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String nameOf(Path file) {
        Path here = Path.of("").toAbsolutePath();
        Path full = file.toAbsolutePath().normalize();
        return (Objects.equals(here.getRoot(), full.getRoot()) ? here.relativize(full) : full)
                .toString()
                .replace(File.separatorChar, '/');
    }
}
