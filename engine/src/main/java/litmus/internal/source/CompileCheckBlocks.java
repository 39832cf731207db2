package litmus.internal.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import litmus.check.LitmusScope;
import litmus.internal.javac.session.AnchoredNames;
import litmus.internal.value.Values;

/**
 * The blocks of one test's {@code CHECK_COMPILES} and its kin. Each is compiled in place as dead code,
 * so it sees the test's variables. One in which javac finds an error is left out of the next attempt.
 */
public final class CompileCheckBlocks {
    private final Source source;
    /** By the start of each block, its end. */
    private final NavigableMap<Integer, Integer> blocks = new TreeMap<>();

    private final Map<Integer, String> errors = new HashMap<>();

    public CompileCheckBlocks(Source source) {
        this.source = source;
    }

    /** Takes a problem as the verdict of the block it is in. A missing class or method is no verdict. */
    public boolean absorb(Problem problem) {
        Map.Entry<Integer, Integer> block = blocks.floorEntry(problem.span().start());
        boolean undefined = problem.missing().matches("(class|method) [^.]*");
        if (block == null || problem.span().start() >= block.getValue() || undefined) {
            return false;
        }
        errors.putIfAbsent(block.getKey(), problem.message());
        return true;
    }

    /** The first error in each block that has one. */
    public Map<Integer, String> errors() {
        return Map.copyOf(errors);
    }

    void rewrite(List<Token> check, Edits edits) {
        Token name = check.get(0);
        Token open = check.get(2);
        Token close = check.get(check.size() - 1);
        String error = errors.getOrDefault(open.start, "");
        String verdict = AnchoredNames.anchored(LitmusScope.class) + ".compiled(" + Tokens.quote(name.text) + ", "
                + Tokens.quote(Values.cut(source.text().substring(name.start, close.end()))) + ", "
                + Tokens.quote(error) + ")";
        if (error.isEmpty()) {
            blocks.put(open.start, close.start + 1);
            edits.replace(name.start, open.start, "{ " + verdict + "; if (false) ");
            edits.replace(close, " }");
        } else {
            blocks.remove(open.start);
            edits.replace(name.start, close.end(), verdict);
        }
    }
}
