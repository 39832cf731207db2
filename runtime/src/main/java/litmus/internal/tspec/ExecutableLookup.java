package litmus.internal.tspec;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.process.WindowsPrograms;
import litmus.internal.tspec.syntax.Bytes;

/** Finds a command's program as the system would from the spec's folder, and says why if it cannot start. */
final class ExecutableLookup {
    private static final Pattern INTERPRETER = Pattern.compile("#![ \t]*([^ \t\n]+)([^\n]*)");
    private static final int FIRST_LINE_BYTES = 256;

    private ExecutableLookup() {}

    /** The first word of the command line. Windows would look for a relative path in this process's folder. */
    static String word(String name, CommandSettings settings) {
        return WindowsPrograms.IS_WINDOWS && isPath(name)
                ? settings.folder().resolve(name).toString()
                : name;
    }

    /** Notes that say why it cannot start, or none if it should. */
    static List<String> obstacles(String name, CommandSettings settings) {
        if (WindowsPrograms.IS_WINDOWS) {
            return List.of();
        }
        Optional<Path> found = isPath(name)
                ? Optional.of(settings.folder().resolve(name)).filter(Files::exists)
                : onSearchPath(name, settings);
        if (found.isEmpty()) {
            return whyMissing(name, settings.folder());
        }
        if (Files.isDirectory(found.get())) {
            return List.of(name + " is a folder, not a program.");
        }
        if (!Files.isExecutable(found.get())) {
            return List.of("Permission denied: " + name + " is not executable. \"chmod +x\" makes it so.");
        }
        return interpreterFault(found.get(), settings.folder());
    }

    private static boolean isPath(String name) {
        return name.contains("/") || name.contains(File.separator);
    }

    private static Optional<Path> onSearchPath(String name, CommandSettings settings) {
        return Arrays.stream(settings.searchPath().split(File.pathSeparator, -1))
                .map(entry -> settings.folder().resolve(entry).resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    private static List<String> whyMissing(String name, Path folder) {
        List<String> notes = new ArrayList<>();
        notes.add(isPath(name) ? "No such file: the program was not found." : "The program was not found on PATH.");
        if (name.endsWith("\n")) {
            notes.add("Its name ends in a newline. Use " + (Bytes.utf8(name).length() - 1) + " as the count.");
        } else if (name.strip().contains(" ")) {
            notes.add(":blob executable is only the program. Its arguments go in :blob args.");
        } else if (!isPath(name) && Files.isRegularFile(folder.resolve(name))) {
            notes.add("A name without a slash is looked for on PATH, not in the spec's folder. Write ./" + name + ".");
        } else if (isPath(name)) {
            notes.addAll(MismatchNotes.onMissingPath(name, folder));
        }
        return notes;
    }

    private static List<String> interpreterFault(Path program, Path folder) {
        Matcher line;
        try (InputStream in = Files.newInputStream(program)) {
            line = INTERPRETER.matcher(Bytes.of(in.readNBytes(FIRST_LINE_BYTES)).text());
        } catch (IOException unreadable) {
            // A program may be run without being readable.
            return List.of();
        }
        try {
            if (!line.lookingAt() || Files.exists(folder.resolve(line.group(1)))) {
                return List.of();
            }
        } catch (InvalidPathException notAScript) {
            return List.of();
        }
        return List.of(
                line.group(1).endsWith("\r")
                        ? "The script has CRLF line ends, which spoil its #! line. Save it with LF."
                        : "Its #! line names " + line.group(1) + ", which does not exist.");
    }
}
