package litmus.internal.assignment;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The pieces of Java that every stub is made of. A stub is a list of lines. */
final class StubText {
    static final String PROMPT = "// YOUR CODE HERE";
    static final String THROW = "throw NOT_WRITTEN_YET();";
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

    /** The stub of {@code super(…)} or {@code this(…)}, if the statements start with such a call. */
    static List<String> constructorCall(List<? extends Tree> statements) {
        if (!statements.isEmpty()
                && statements.get(0) instanceof ExpressionStatementTree statement
                && statement.getExpression() instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof IdentifierTree callee
                && callee.getName().toString().matches("super|this")) {
            return List.of(callee.getName() + "(" + values(call.getArguments().size()) + ");");
        }
        return List.of();
    }
}
