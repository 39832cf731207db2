package litmus.internal.build;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import litmus.internal.source.Source;
import litmus.result.Location;
import litmus.session.CellError;

/** Words javac's errors in source files. */
final class FileErrors {
    private static final int SHOWN = 10;

    private FileErrors() {}

    static CellError describe(Diagnostic<? extends JavaFileObject> error) throws IOException {
        Location location = Location.UNKNOWN;
        List<String> details = new ArrayList<>();
        if (error.getSource() != null && error.getPosition() >= 0) {
            String text = error.getSource().getCharContent(true).toString();
            location = Location.inFile(new File(error.getSource().getName()).getName(), (int) error.getLineNumber());
            details.add("  at " + location);
            int offset = text.substring(0, (int) error.getPosition())
                    .replace("\r\n", "\n")
                    .length();
            details.addAll(new Source(text, location).caret(offset));
        }
        return CellError.compile(error.getMessage(Locale.ROOT), location, details);
    }

    /** The first of one or more, with the next few below it. */
    static CellError asOne(List<CellError> errors) {
        CellError first = errors.get(0);
        List<String> details = new ArrayList<>(first.details());
        errors.stream().limit(SHOWN).skip(1).forEach(error -> details.addAll(error.lines()));
        return new CellError(first.kind(), first.name(), first.message(), first.location(), details);
    }
}
