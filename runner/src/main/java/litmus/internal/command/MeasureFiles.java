package litmus.internal.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.notebook.OutputFile;

/** The files that an option such as {@code --coverage[=FILE]} asks for. */
final class MeasureFiles {
    /** Makes the text of a file. */
    interface Format {
        String textOf(Path file) throws IOException;
    }

    private MeasureFiles() {}

    /** A use of the option without a file has an empty value. */
    static List<Path> named(List<String> values) {
        return values.stream().filter(name -> !name.isEmpty()).map(Path::of).toList();
    }

    /** Returns whether every file was written. One that fails does not stop the others. */
    static boolean write(List<Path> files, Format format, Terminal terminal) {
        boolean isComplete = true;
        for (Path file : files) {
            try {
                OutputFile.write(file, format.textOf(file));
            } catch (IOException fault) {
                terminal.tell(String.valueOf(fault.getMessage()));
                isComplete = false;
            }
        }
        return isComplete;
    }
}
