package litmus.internal.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import litmus.internal.session.Completeness;
import litmus.internal.session.Session;

/** Input from a pipe or a file. There are no prompts, and the user's code reads the lines that follow it. */
final class PipedConsole implements Console {
    private final BufferedReader in;
    private final PrintStream out;
    private final PrintStream err;
    private final CancellableLineReader lines = new CancellableLineReader();
    private boolean atStart = true;

    PipedConsole(InputStream in, PrintStream out, PrintStream err) {
        this.in = new BufferedReader(new InputStreamReader(in, UTF_8));
        this.out = out;
        this.err = err;
    }

    @Override
    public Optional<String> readEntry(Session session, int number) throws InterruptedException {
        Optional<String> line = readLine("", () -> false);
        if (line.isEmpty()) {
            return line;
        }
        StringBuilder entry = new StringBuilder(line.get());
        // The session reads the whole entry each time, so it is asked only where the entry could end.
        OpenBrackets brackets = new OpenBrackets();
        boolean isCellMagic = line.get().stripLeading().startsWith("%%");
        brackets.remainAfter(line.get());
        boolean couldEnd = true;
        while (!couldEnd || session.completeness(entry.toString()) == Completeness.INCOMPLETE) {
            line = readLine("", () -> false);
            if (line.isEmpty()) {
                break;
            }
            entry.append('\n').append(line.get());
            couldEnd = isCellMagic ? line.get().isBlank() : !brackets.remainAfter(line.get());
        }
        return Optional.of(entry.toString());
    }

    @Override
    public Optional<String> readLine(String prompt, BooleanSupplier cancelled) throws InterruptedException {
        print(prompt, false);
        Optional<String> line = lines.await(() -> Optional.ofNullable(in.readLine()), cancelled);
        boolean mayHaveByteOrderMark = atStart;
        atStart = false;
        return mayHaveByteOrderMark ? line.map(text -> text.replaceFirst("^\uFEFF", "")) : line;
    }

    @Override
    public void print(String text, boolean isError) {
        PrintStream stream = isError ? err : out;
        stream.print(text);
        stream.flush();
    }

    @Override
    public int width() {
        return 0;
    }

    @Override
    public void close() {}
}
