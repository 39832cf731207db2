package litmus.internal.link;

import java.util.Map;
import litmus.result.Location;

/**
 * A wrapper and its nested classes, ready for the worker.
 *
 * @param name the wrapper's binary name
 * @param source a place in the cell or file that their code is from
 * @param origin what a {@link ClassPass} starts from
 */
public record LinkedClasses(String name, Location source, Map<String, byte[]> classes, UserCode origin) {
    LinkedClasses with(Map<String, byte[]> rewritten) {
        return new LinkedClasses(name, source, rewritten, origin);
    }
}
