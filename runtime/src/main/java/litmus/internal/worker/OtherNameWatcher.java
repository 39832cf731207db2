package litmus.internal.worker;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Notes the code that learns the name of a class which has another than in a fresh run, such as {@code Gear$version2}. The host
 * rewrites {@code Class} to call this for such a class.
 */
public final class OtherNameWatcher implements Consumer<Object> {
    /** These need a name only to link code, or to print it. */
    private static final Pattern HARMLESS =
            Pattern.compile("(java\\.lang\\.(invoke|runtime)|jdk\\.internal\\.(loader|reflect)|sun\\.invoke)\\..*"
                    + "|java\\.(lang\\.ClassLoader|io\\.PrintStream)");

    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    /** Looking at the stack comes here again. */
    private static final ThreadLocal<Boolean> IS_LOOKING = new ThreadLocal<>();

    @Override
    public void accept(Object type) {
        if (IS_LOOKING.get() != null || !UsedNames.OTHER_CLASS_NAMES.isAnyWithoutNames()) {
            return;
        }
        IS_LOOKING.set(true);
        try {
            if (isForUsersCode()) {
                UsedNames.OTHER_CLASS_NAMES.note(((Class<?>) type).getName());
            }
        } finally {
            IS_LOOKING.remove();
        }
    }

    /** Whether the nearest caller outside the JDK is a cell or a library, and not Litmus. */
    private static boolean isForUsersCode() {
        List<Class<?>> callers = STACK.walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                .dropWhile(OtherNameWatcher.class::equals)
                .toList());
        for (Class<?> caller : callers) {
            if (!caller.getModule().isNamed()) {
                return !OtherNameWatcher.class.getClassLoader().equals(caller.getClassLoader());
            } else if (HARMLESS.matcher(caller.getName()).matches()) {
                return false;
            }
        }
        return false;
    }
}
