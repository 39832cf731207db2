package litmus.internal.reporter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import litmus.internal.html.CoverageHtml;
import litmus.internal.html.HtmlPage;
import litmus.internal.result.CoverageReport;

/** The files that coverage can be written to. Probes do not count, so a line or a branch has 1 hit or none. */
public enum CoverageFormat {
    LCOV,
    COBERTURA,
    HTML;

    /** By the extension. */
    public static CoverageFormat of(Path file) {
        return switch (String.valueOf(file.getFileName())
                .toLowerCase(Locale.ROOT)
                .replaceFirst(".*\\.", "")) {
            case "info", "lcov" -> LCOV;
            case "xml" -> COBERTURA;
            case "html", "htm" -> HTML;
            default ->
                throw new IllegalArgumentException("Cannot tell a format of coverage from \"" + file
                        + "\". End the name in .info or .lcov for LCOV, .xml for Cobertura, or .html.");
        };
    }

    public String write(CoverageReport report) throws IOException {
        return switch (this) {
            case LCOV -> LcovWriter.write(report);
            case COBERTURA -> CoberturaWriter.write(report);
            case HTML -> HtmlPage.of("Coverage", "", CoverageHtml.of(report, true));
        };
    }
}
