package litmus.internal.mutate;

import com.sun.source.util.TreePath;
import litmus.internal.mutant.Mutant;

/**
 * A change to the user's text, as an operator proposes it.
 *
 * @param around the smallest expression or statement that holds the change
 */
record Change(Mutant.Operator operator, TreePath around, int start, int end, String replacement, String missingTest) {
    private static final int MAX_QUOTE = 40;

    /** A change of a whole expression or statement. */
    static Change of(
            Mutant.Operator operator, TreePath whole, WrittenCode code, String replacement, String missingTest) {
        return new Change(
                operator, whole, code.start(whole.getLeaf()), code.end(whole.getLeaf()), replacement, missingTest);
    }

    /** The text of {@link #around}, with the change made. */
    String changedText(WrittenCode code) {
        String text = code.source.text();
        return text.substring(code.start(around.getLeaf()), start)
                + replacement
                + text.substring(end, code.end(around.getLeaf()));
    }

    /** Code for a sentence, or other words for it if it is long. */
    static String quote(String code, String otherwise) {
        return code.length() > MAX_QUOTE || code.contains("\n") || code.contains("`") ? otherwise : "`" + code + "`";
    }
}
