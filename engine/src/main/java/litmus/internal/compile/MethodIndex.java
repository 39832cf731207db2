package litmus.internal.compile;

import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.Element;
import litmus.internal.javac.session.Overloads;

/** Which wrapper holds the current version of each top-level method. */
public final class MethodIndex implements Overloads.Index {
    private final Map<String, String> wrappers = new HashMap<>();

    public void put(String id, String wrapper) {
        wrappers.put(id, wrapper);
    }

    public void remove(String id) {
        wrappers.remove(id);
    }

    @Override
    public String idOf(Element method) {
        return Symbols.id(method);
    }

    /**
     * Only a wrapper that overloads share can hold an outdated method. Any other is imported only while it is current.
     */
    @Override
    public boolean isCurrent(Element method) {
        String wrapper = String.valueOf(method.getEnclosingElement());
        return !wrapper.contains("_") || wrapper.equals(wrappers.get(idOf(method)));
    }
}
