package litmus.internal.step;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/**
 * One call of a probed method, with a copy of its local variables. The method keeps it in a local variable of its own, and calls
 * the methods whose names start with {@code on}. The others are for listeners.
 */
public final class StepFrame {
    private final StepMethod method;
    private final @Nullable StepFrame caller;
    private final StepListener[] listeners;
    /** An integer of any width as it is, and a floating-point number as the bits of a double. */
    private final long[] numbers;

    private final @Nullable Object[] objects;
    /** For each site, how many lines had been reported when it was last passed. */
    private final long[] passedAfter;

    private final BitSet usedFields = new BitSet();
    /** By site. */
    private final StepListener[][] lineListeners;

    private int site;
    private long reportedLines = 1;
    private boolean hasEnded;
    private volatile boolean isEdited;

    StepFrame(StepMethod method, @Nullable StepFrame caller, StepListener[] listeners) {
        this.method = method;
        this.caller = caller;
        this.listeners = listeners;
        this.lineListeners = new StepListener[method.lineOfSite.length][];
        Arrays.fill(lineListeners, listeners);
        this.numbers = new long[method.variables.size()];
        this.objects = new Object[numbers.length];
        this.passedAfter = new long[method.lineOfSite.length];
    }

    public StepMethod method() {
        return method;
    }

    /** The nearest call further out that any listener follows. */
    public @Nullable StepFrame caller() {
        return caller;
    }

    public int line() {
        return method.lineOfSite[site];
    }

    public Location location() {
        return method.location(line());
    }

    /** As {@link #location}, with a project's file named by its path from the top of its source tree. */
    public Location place() {
        Location location = location();
        String folder = method.owner().getPackageName().replace('.', '/');
        return folder.isEmpty() || method.isInSession()
                ? location
                : Location.inFile(folder + "/" + location.file(), location.line());
    }

    /** Those in scope, with {@code this} first. A constructor has {@code this} once its superclass's has run. */
    public List<StepVariable> variables() {
        List<StepVariable> all = method.variablesOfSite.get(site);
        return !all.isEmpty() && all.get(0).isThis() && objects[0] == null ? all.subList(1, all.size()) : all;
    }

    /** While a line is being reported, a variable that has just gone out of scope still has its last value. */
    public @Nullable Object value(StepVariable variable) {
        long number = numbers[variable.index()];
        return switch (variable.descriptor().charAt(0)) {
            case 'Z' -> (Object) (number != 0);
            case 'C' -> (Object) (char) number;
            case 'B' -> (Object) (byte) number;
            case 'S' -> (Object) (short) number;
            case 'I' -> (Object) (int) number;
            case 'J' -> (Object) number;
            case 'F' -> (Object) (float) Double.longBitsToDouble(number);
            case 'D' -> (Object) Double.longBitsToDouble(number);
            default -> objects[variable.index()];
        };
    }

    /** The value must have the variable's type. The method sees it from the start of the next line that it runs. */
    public void setValue(StepVariable variable, @Nullable Object value) {
        int index = variable.index();
        if (variable.descriptor().length() > 1) {
            onStore(index, value);
        } else if (value instanceof Float || value instanceof Double) {
            onStore(index, ((Number) value).doubleValue());
        } else if (value instanceof Number number) {
            onStore(index, number.longValue());
        } else {
            numbers[index] =
                    value instanceof Character character ? character.charValue() : Boolean.TRUE.equals(value) ? 1 : 0;
        }
        isEdited = true;
    }

    /** The listener hears no more of the present line in this call, which makes a long loop cheap. */
    public void skipLine(StepListener listener) {
        for (int each = 0; each < lineListeners.length; each++) {
            if (method.lineOfSite[each] == line()) {
                lineListeners[each] = Steps.without(lineListeners[each], listener);
            }
        }
    }

    public void onStore(int variable, long value) {
        numbers[variable] = value;
    }

    public void onStore(int variable, double value) {
        numbers[variable] = Double.doubleToRawLongBits(value);
    }

    public void onStore(int variable, @Nullable Object value) {
        objects[variable] = value;
    }

    public long onLoadInteger(int variable) {
        return numbers[variable];
    }

    public double onLoadFraction(int variable) {
        return Double.longBitsToDouble(numbers[variable]);
    }

    public @Nullable Object onLoadObject(int variable) {
        return objects[variable];
    }

    public void onEntry() {
        Steps.INNERMOST.set(this);
        for (StepListener listener : listeners) {
            listener.entered(this);
        }
    }

    /** True if the method must load the variables of this line again, as a listener has set one. */
    public boolean onSite(int next) {
        int previous = site;
        site = next;
        // Short enough to be compiled into a loop whose lines are skipped.
        return lineListeners[next].length > 0 && report(previous, next);
    }

    private boolean report(int previous, int next) {
        // To pass a site twice with no report in between is to go round a loop within one line.
        if (lineAt(previous) != line() || passedAfter[next] == reportedLines || method.startsTurn.get(next)) {
            reportedLines++;
            for (StepListener listener : lineListeners[next]) {
                listener.line(this);
            }
            releaseObjectsOutOfScope(previous);
        }
        passedAfter[next] = reportedLines;
        return isEdited;
    }

    public void onCheck() {
        for (StepListener listener : listeners) {
            listener.checking(this);
        }
    }

    public void onField(int number, Class<?> owner, String name) throws ClassNotFoundException {
        if (!usedFields.get(number)) {
            usedFields.set(number);
            // A later version of a variable's wrapper uses the field of the first.
            String first = owner.getName().replaceFirst("(\\$JShell\\$[^$]+)_v\\d+$", "$1");
            Class<?> holder =
                    first.equals(owner.getName()) ? owner : Class.forName(first, false, owner.getClassLoader());
            for (StepListener listener : listeners) {
                listener.usesField(this, holder, name);
            }
        }
    }

    public static void onCatch(Throwable thrown, StepFrame frame) {
        frame.endCallees(thrown);
        for (StepListener listener : frame.listeners) {
            listener.caught(frame, thrown);
        }
    }

    public static void onFinally(Throwable thrown, StepFrame frame) {
        frame.endCallees(thrown);
        for (StepListener listener : frame.listeners) {
            listener.unwinding(frame, thrown);
        }
    }

    public static void onReturn(@Nullable Object value, StepFrame frame) {
        frame.end(value, null);
    }

    public static void onThrow(Throwable thrown, StepFrame frame) {
        frame.end(null, thrown);
    }

    /** A block starts on the line that its caller is at, and any other call on none. */
    private int lineAt(int passed) {
        if (passed > 0) {
            return method.lineOfSite[passed];
        }
        return caller != null && method.kind() == StepMethod.Kind.BLOCK ? caller.line() : -1;
    }

    private void end(@Nullable Object value, @Nullable Throwable thrown) {
        if (hasEnded) {
            return;
        }
        endCallees(thrown);
        hasEnded = true;
        try {
            for (StepListener listener : listeners) {
                if (thrown == null) {
                    listener.returned(this, value);
                } else {
                    listener.threw(this, thrown);
                }
            }
        } finally {
            Steps.INNERMOST.set(caller);
        }
    }

    /** The JVM lets no handler cover a call of {@code super(…)}, and a full stack leaves no room to report. */
    private void endCallees(@Nullable Throwable thrown) {
        for (StepFrame callee = Steps.INNERMOST.get(); callee != null && !callee.equals(this); callee = callee.caller) {
            Steps.INNERMOST.set(callee);
            callee.end(null, thrown == null ? new Throwable("an exception that a library caught") : thrown);
        }
        Steps.INNERMOST.set(this);
    }

    /** The copy must not keep an object alive that the method has let go of. */
    @SuppressWarnings("ReferenceEquality")
    private void releaseObjectsOutOfScope(int previous) {
        List<StepVariable> before = method.variablesOfSite.get(previous);
        List<StepVariable> now = method.variablesOfSite.get(site);
        if (before != now) {
            for (StepVariable variable : before) {
                if (objects[variable.index()] != null && !now.contains(variable)) {
                    objects[variable.index()] = null;
                }
            }
        }
    }
}
