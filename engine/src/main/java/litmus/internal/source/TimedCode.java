package litmus.internal.source;

import java.util.List;
import java.util.Set;
import litmus.internal.session.CellFailure;
import litmus.internal.timing.Timing;

/** Writes the statement that {@code %timeit} runs. The user's code keeps its lines, so that errors point at it. */
public final class TimedCode {
    private TimedCode() {}

    /**
     * The statement starts on the line of the set-up.
     *
     * @param setUp one line, which may be empty. The code is on that line or directly below it.
     * @param settings the first arguments of {@link Timing#run}
     * @throws CellFailure if there is no code, or anything but statements
     */
    public static String of(Source setUp, Source code, String settings) {
        String timed = statements(code, "value$");
        if (timed.isEmpty()) {
            throw CellFailure.usage(
                    "Give the code to time, as in %timeit fibonacci(n), or below %%timeit.", setUp.locate(0));
        }
        return Source.added(Timing.class.getName() + ".run(" + settings + ", timing$ -> {")
                + statements(setUp, "setUp$")
                + Source.added("for (long X = timing$.start(); timing$.goesOn(X); X--) {".replace("X", Timing.COUNTER))
                + (code.locate(0).equals(setUp.locate(0)) ? "" : "\n")
                + timed
                + Source.added("} });");
    }

    /** Whether it is such a statement. */
    public static boolean isOne(Part part) {
        return part.words().contains("timing$") && part.words().contains(Timing.COUNTER);
    }

    /** As in a cell, an expression counts as a statement, and the last semicolon may be missing. */
    private static String statements(Source source, String variable) {
        StringBuilder text = new StringBuilder();
        int end = 0;
        for (Part part : partsOf(source)) {
            if (!Set.of(Part.Kind.STATEMENT, Part.Kind.EXPRESSION, Part.Kind.VARIABLE)
                    .contains(part.kind())) {
                throw CellFailure.usage(
                        "Only statements and expressions can be timed. Put this in a cell of its own.",
                        part.location());
            }
            boolean isExpression = part.kind() == Part.Kind.EXPRESSION;
            boolean needsVariable = isExpression
                    && !Expressions.isCall(part.bareTokens())
                    && !Expressions.setsVariable(part.bareTokens());
            text.append(source.text(), end, part.first().start())
                    .append(needsVariable ? Source.added("var " + variable + end + " =") : "");
            end = part.last().end();
            text.append(source.text(), part.first().start(), end);
            text.append(
                    part.last().is(";") || (part.last().is("}") && part.kind() == Part.Kind.STATEMENT)
                            ? ""
                            : Source.added(";"));
        }
        return text.toString();
    }

    private static List<Part> partsOf(Source source) {
        try {
            return Splitter.split(source, name -> true);
        } catch (SourceFault fault) {
            throw Problem.failure(List.of(fault.in(source)));
        }
    }
}
