package litmus.internal.reporter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import litmus.internal.notebook.CellLinesInFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.result.CoverageReport;
import litmus.internal.result.CoveredLine;
import litmus.internal.result.CoveredSource;

/** A file's coverage for a tool that knows nothing of cells. Its lines are those that count, by their numbers in the file. */
record CoveredFile(
        String name, NavigableMap<Integer, CoveredLine> lines, List<CoveredSource.Method> methods, CoverageReport own) {
    static List<CoveredFile> allIn(CoverageReport report) throws IOException {
        Map<String, List<CoveredSource>> byFile = report.sources().stream()
                .collect(Collectors.groupingBy(
                        source -> source.place().file(), LinkedHashMap::new, Collectors.toList()));
        List<CoveredFile> files = new ArrayList<>();
        for (Map.Entry<String, List<CoveredSource>> file : byFile.entrySet()) {
            files.add(of(file.getKey(), file.getValue()));
        }
        return files;
    }

    private static CoveredFile of(String name, List<CoveredSource> sources) throws IOException {
        Map<Integer, List<Integer>> cells =
                sources.get(0).place().cell() > 0 ? CellLinesInFile.of(Path.of(name)) : Map.of();
        CoveredFile file =
                new CoveredFile(name, new TreeMap<>(), new ArrayList<>(), new CoverageReport(sources, List.of()));
        for (CoveredSource source : sources) {
            List<Integer> ofCell = cells.getOrDefault(source.place().cell(), List.of());
            if (!cells.isEmpty()
                    && source.lines().get(source.lines().size() - 1).number() > ofCell.size()) {
                throw new UnreadableFile(Path.of(name), "changed while its tests ran.");
            }
            IntUnaryOperator inFile = line -> cells.isEmpty() ? line : ofCell.get(line - 1);
            source.lines().stream()
                    .filter(line -> line.state() != CoveredLine.State.EMPTY)
                    .forEach(line -> file.lines.put(inFile.applyAsInt(line.number()), line));
            source.methods()
                    .forEach(method -> file.methods.add(new CoveredSource.Method(
                            method.name(), inFile.applyAsInt(method.line()), method.hasRun())));
        }
        return file;
    }
}
