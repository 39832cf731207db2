package litmus.internal.assignment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The pieces of Java that every stub is made of. A stub is a list of lines. */
final class StubText {
    static final String PROMPT = "// YOUR CODE HERE";
    static final String THROW = "throw NOT_WRITTEN_YET();";
    /** Only after a throw does Java count every variable as assigned, and only an if lets code follow it. */
    static final String GUARDED_THROW = "if (true) " + THROW;

    static final String VALUE = "TODO()";
    private static final String INDENT = "    ";

    private StubText() {}

    /** Such as {@code TODO(), TODO()}. */
    static String values(int count) {
        return String.join(", ", Collections.nCopies(count, VALUE));
    }

    static List<String> block(String header, List<String> inside) {
        List<String> lines = new ArrayList<>(List.of((header + " {").strip()));
        inside.forEach(line -> lines.add(line.isEmpty() ? "" : INDENT + line));
        lines.add("}");
        return lines;
    }

    /** Adds a declaration's stub, after an empty line if it takes several lines. */
    static void append(List<String> lines, List<String> stub) {
        if (!lines.isEmpty() && stub.size() > 1) {
            lines.add("");
        }
        lines.addAll(stub);
    }

    /** With the prompt on top, unless the lines have one. */
    static List<String> withPrompt(List<String> lines) {
        return String.join("\n", lines).contains(PROMPT)
                ? lines
                : Stream.concat(Stream.of(PROMPT), lines.stream()).toList();
    }
}
