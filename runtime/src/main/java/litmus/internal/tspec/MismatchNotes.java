package litmus.internal.tspec;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.Escapes;
import litmus.internal.tspec.syntax.ExpectedLine;
import litmus.internal.tspec.syntax.SyntaxNotes;
import litmus.internal.tspec.syntax.Transcript;

/** The likely causes of a mismatch that are easy to make and hard to see. */
final class MismatchNotes {
    private static final int PARENTS_SEARCHED = 4;

    private MismatchNotes() {}

    static List<String> onMissingPath(String path, Path folder) {
        if (Path.of(path).isAbsolute()) {
            return List.of();
        }
        String rule = "A path is resolved against the directory of the spec, whatever the current directory is.";
        List<Path> others = new ArrayList<>(
                List.of(folder.resolve(SideEffects.NAME), Path.of("").toAbsolutePath()));
        Path parent = folder.normalize().getParent();
        for (int i = 0; i < PARENTS_SEARCHED && parent != null; i++, parent = parent.getParent()) {
            others.add(parent);
        }
        for (Path other : others) {
            if (Files.exists(other.resolve(path)) && other.getRoot().equals(folder.getRoot())) {
                Path meant = folder.normalize().relativize(other.resolve(path).normalize());
                return List.of(rule + " Did you mean " + meant + "?");
            }
        }
        return List.of(rule);
    }

    static List<String> onPayload(Directive directive, Bytes actual) {
        String wanted = directive.payload().octets();
        String got = actual.octets();
        BiPredicate<String, String> fits = directive.keyword().isExact() ? String::equals : String::contains;
        List<String> notes = new ArrayList<>();
        if (directive.keyword().isExact() && got.equals(wanted + "\n")) {
            notes.add("It ends in a trailing newline that is not expected. Use " + got.length()
                    + " as the count, and leave a blank line after the payload.");
        } else if (wanted.endsWith("\n")
                && fits.test(got, wanted.substring(0, wanted.length() - 1))
                && !got.contains("\r\n")) {
            notes.add("It matches but for the payload's trailing newline. Use " + (wanted.length() - 1)
                    + " as the count.");
        } else if (got.contains("\r\n") && fits.test(got.replace("\r\n", "\n"), wanted)) {
            notes.add("It has CRLF line ends, where LF is expected.");
        }
        if (wanted.lines().skip(1).anyMatch(line -> line.startsWith(":") && Transcript.endsOutput(line))) {
            notes.add("The payload holds a directive. Is its count too large?");
        }
        return notes;
    }

    static List<String> onTranscript(Transcript expected, Bytes actual) {
        List<String> written =
                expected.lines().stream().map(line -> line.written().octets()).toList();
        String last = written.isEmpty() ? "..." : written.get(written.size() - 1);
        boolean expectsNoEol = last.endsWith(ExpectedLine.NO_EOL);
        List<String> notes = new ArrayList<>();
        if (actual.length() > 0 && !last.equals("...") && actual.endsLine() == expectsNoEol) {
            notes.add(
                    expectsNoEol
                            ? "The output has a trailing newline, so its last line needs no (no-eol)."
                            : "The output has no trailing newline. End its last line with \" (no-eol)\".");
        }
        if (actual.octets().contains("\r\n") && written.stream().noneMatch(line -> line.contains("\\r"))) {
            notes.add("The output has CRLF line ends. End such a line with \"\\r (esc)\", or use --record.");
        }
        Set<Bytes> printed = new HashSet<>(actual.lines());
        if (written.stream().anyMatch(line -> line.endsWith(" ") && !printed.contains(new Bytes(line + "\n")))) {
            notes.add("An expected line ends in a space, which counts as part of it.");
        }
        for (String line : written) {
            if (line.matches("(\\$[a-z./]|>[^ ]|\\s+\\$ |\\s*:[A-Za-z]|# ).*")
                    && !actual.octets().contains(line)) {
                notes.add(Escapes.quote(new Bytes(line)) + " was read as expected output. " + whyOutput(line));
                break;
            }
        }
        return notes;
    }

    static List<String> onShellStatus(int status) {
        return switch (status) {
            case 126 -> List.of("The shell gives 126 when a program cannot start, as when it is not executable.");
            case 127 ->
                List.of("The shell gives 127 when a program is not found. Commands start in the spec's"
                        + " directory, and a program there needs ./ before its name.");
            default -> List.of();
        };
    }

    private static String whyOutput(String line) {
        if (line.startsWith("#")) {
            return "Below a command, write a comment as \"$ # text\".";
        }
        return line.startsWith(">")
                ? "A continued command is missing its space after >."
                : SyntaxNotes.forUnknown(line);
    }
}
