package litmus.internal.reporter;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import litmus.internal.result.CoverageCount;
import litmus.internal.result.CoverageReport;
import litmus.internal.result.CoveredLine;
import litmus.internal.result.CoveredSource;

/** Writes Cobertura's XML, with a package for each folder and a class for each file. */
final class CoberturaWriter {
    private CoberturaWriter() {}

    static String write(CoverageReport report) throws IOException {
        Map<String, List<CoveredFile>> byFolder = CoveredFile.allIn(report).stream()
                .collect(Collectors.groupingBy(
                        file -> file.name().substring(0, Math.max(0, file.name().lastIndexOf('/'))),
                        TreeMap::new,
                        Collectors.toList()));
        return XmlWriter.document(xml -> {
            open(
                    xml,
                    "coverage",
                    report,
                    "lines-covered",
                    report.lines().covered(),
                    "lines-valid",
                    report.lines().total(),
                    "branches-covered",
                    report.branches().covered(),
                    "branches-valid",
                    report.branches().total(),
                    "version",
                    "litmus",
                    "timestamp",
                    Instant.now().toEpochMilli());
            xml.open("sources");
            xml.text("source", Path.of("").toAbsolutePath().toString());
            xml.close();
            xml.open("packages");
            for (Map.Entry<String, List<CoveredFile>> folder : byFolder.entrySet()) {
                writePackage(folder.getKey(), folder.getValue(), xml);
            }
            xml.close();
            xml.close();
        });
    }

    private static void writePackage(String folder, List<CoveredFile> files, XmlWriter xml) throws XMLStreamException {
        List<CoveredSource> sources =
                files.stream().flatMap(file -> file.own().sources().stream()).toList();
        open(
                xml,
                "package",
                new CoverageReport(sources, List.of()),
                "name",
                folder.isEmpty() ? "." : folder.replace('/', '.'));
        xml.open("classes");
        for (CoveredFile file : files) {
            open(
                    xml,
                    "class",
                    file.own(),
                    "name",
                    file.name().substring(file.name().lastIndexOf('/') + 1),
                    "filename",
                    file.name());
            xml.empty("methods");
            xml.open("lines");
            for (Map.Entry<Integer, CoveredLine> line : file.lines().entrySet()) {
                writeLine(line.getKey(), line.getValue(), xml);
            }
            xml.close();
            xml.close();
        }
        xml.close();
        xml.close();
    }

    private static void writeLine(int number, CoveredLine line, XmlWriter xml) throws XMLStreamException {
        CoverageCount branches = line.branches();
        List<Object> attributes = new ArrayList<>(
                List.of("number", number, "hits", line.asCount().covered(), "branch", branches.total() > 0));
        if (branches.total() > 0) {
            Collections.addAll(
                    attributes,
                    "condition-coverage",
                    branches.percent() + " (" + branches.covered() + "/" + branches.total() + ")");
        }
        xml.empty("line", attributes.toArray());
    }

    private static void open(XmlWriter xml, String name, CoverageReport figures, Object... attributes)
            throws XMLStreamException {
        xml.open(
                name,
                Stream.concat(
                                Stream.of(attributes),
                                Stream.of(
                                        "line-rate",
                                        rateOf(figures.lines()),
                                        "branch-rate",
                                        rateOf(figures.branches()),
                                        "complexity",
                                        0))
                        .toArray());
    }

    private static String rateOf(CoverageCount count) {
        return BigDecimal.valueOf(count.share())
                .setScale(4, RoundingMode.DOWN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
