package litmus.internal.isolation;

import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The system properties of a graded session. The student's code may set any, and reads back what it has set. The tests
 * read only what they, or the master's solution, have set.
 */
final class GuardedProperties extends Properties {
    private static final long serialVersionUID = 1L;

    /** The JDK reads these once, for whoever asks first, and some name code for it to run. */
    private static final Pattern OF_THE_JDK = Pattern.compile(
            "(javax|jdk|jdbc|org\\.(xml|w3c)" + "|java\\.(security|protocol|naming|net|nio|time|util|locale))\\..*");

    private final transient CallStack stack;
    private final transient Permits permits;
    private Properties ofTests;

    GuardedProperties(Properties initial, CallStack stack, Permits permits) {
        this.stack = stack;
        this.permits = permits;
        this.ofTests = (Properties) initial.clone();
        super.putAll(initial);
    }

    @Override
    public @Nullable String getProperty(String key) {
        String shared = super.getProperty(key);
        String trusted = ofTests.getProperty(key);
        boolean differs = shared == null ? trusted != null : !shared.equals(trusted);
        return differs && (OF_THE_JDK.matcher(key).matches() || stack.worksForTests()) ? trusted : shared;
    }

    @Override
    public synchronized @Nullable Object put(Object key, Object value) {
        if (countsForTests(key)) {
            ofTests.put(key, value);
        }
        return super.put(key, value);
    }

    @Override
    public synchronized @Nullable Object remove(Object key) {
        if (countsForTests(key)) {
            ofTests.remove(key);
        }
        return super.remove(key);
    }

    @Override
    public synchronized Object clone() {
        GuardedProperties copy = (GuardedProperties) super.clone();
        copy.ofTests = (Properties) ofTests.clone();
        return copy;
    }

    private boolean countsForTests(Object key) {
        return key instanceof String && (stack.isTrusted() || permits.ask("set the property " + key));
    }
}
