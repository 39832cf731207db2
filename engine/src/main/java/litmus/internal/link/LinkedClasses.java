package litmus.internal.link;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import litmus.result.Location;

/**
 * A wrapper and its nested classes, ready for the worker.
 *
 * @param name the wrapper's binary name
 * @param source a place in the cell or file that their code is from
 * @param packageName the package that it was written in, or an empty text
 * @param origin what a {@link ClassPass} starts from
 */
public record LinkedClasses(
        String name, Location source, String packageName, Map<String, byte[]> classes, UserCode origin) {
    LinkedClasses with(Map<String, byte[]> rewritten) {
        return new LinkedClasses(name, source, packageName, rewritten, origin);
    }

    /** The class files, after a last rewriting. */
    public Map<String, byte[]> rewrittenBy(UnaryOperator<byte[]> last) {
        return each(classes, last);
    }

    static Map<String, byte[]> each(Map<String, byte[]> classes, UnaryOperator<byte[]> rewrite) {
        Map<String, byte[]> rewritten = new HashMap<>(classes);
        rewritten.replaceAll((key, classFile) -> rewrite.apply(classFile));
        return rewritten;
    }
}
