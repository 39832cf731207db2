package litmus.internal.reporter;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.internal.report.Visible;
import litmus.internal.result.CoverageCount;
import litmus.internal.result.CoverageReport;
import litmus.internal.result.CoveredLine;
import litmus.internal.result.CoveredSource;

/** Writes LCOV's tracefile. */
final class LcovWriter {
    private final StringBuilder text = new StringBuilder();

    private LcovWriter() {}

    static String write(CoverageReport report) throws IOException {
        LcovWriter writer = new LcovWriter();
        CoveredFile.allIn(report).forEach(writer::addFile);
        return writer.text.toString();
    }

    private void addFile(CoveredFile file) {
        add("TN", "");
        add("SF", file.name());
        addMethods(file.methods());
        file.lines().forEach((number, line) -> {
            for (int branch = 0; branch < line.branches().total(); branch++) {
                add(
                        "BRDA",
                        number + ",0," + branch + ","
                                + (line.state() == CoveredLine.State.MISSED
                                        ? "-"
                                        : branch < line.branches().covered() ? "1" : "0"));
            }
        });
        addTotals("BR", file.own().branches());
        file.lines()
                .forEach((number, line) ->
                        add("DA", number + "," + line.asCount().covered()));
        addTotals("L", file.own().lines());
        text.append("end_of_record\n");
    }

    /** A name is a method's key in its file, and some readers end it at a comma. */
    private void addMethods(List<CoveredSource.Method> methods) {
        Map<String, CoveredSource.Method> byName = new LinkedHashMap<>();
        for (CoveredSource.Method method : methods) {
            String name = method.name().replace(", ", ";");
            while (byName.putIfAbsent(name, method) != null) {
                name += "@" + method.line();
            }
        }
        byName.forEach((name, method) -> add("FN", method.line() + "," + name));
        byName.forEach((name, method) -> add("FNDA", (method.hasRun() ? "1," : "0,") + name));
        int run = (int) methods.stream().filter(CoveredSource.Method::hasRun).count();
        addTotals("FN", new CoverageCount(run, methods.size() - run));
    }

    private void addTotals(String kind, CoverageCount count) {
        add(kind + "F", Integer.toString(count.total()));
        add(kind + "H", Integer.toString(count.covered()));
    }

    private void add(String key, String value) {
        text.append(key).append(':').append(Visible.line(value)).append('\n');
    }
}
