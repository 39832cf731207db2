package litmus.internal.isolation;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * What a student's code may do because the master's solution does it, such as {@code read secret.txt}. Each permit reads
 * on from "may".
 */
public final class Permits {
    static final String DEFINE_CLASSES = "define classes at run time";
    static final String NATIVE_CODE = "run native code";
    static final String START_PROGRAMS = "start programs";
    static final String LEAVE_PROGRAMS = "leave programs running";

    /** With one of these, code can get round the guard. */
    public static final Set<String> RISKY = Set.of(DEFINE_CLASSES, NATIVE_CODE, START_PROGRAMS, LEAVE_PROGRAMS);

    private final Set<String> granted = new ConcurrentSkipListSet<>();
    private final boolean isLearning;

    /** While it {@code isLearning}, the master's solution stands in for the student, and gets what it asks for. */
    public Permits(List<String> granted, boolean isLearning) {
        this.granted.addAll(granted);
        this.isLearning = isLearning;
    }

    public List<String> granted() {
        return List.copyOf(granted);
    }

    boolean has(String permit) {
        return granted.contains(permit);
    }

    /** Unlike {@link #ask}, this grants nothing. */
    boolean couldHave(String permit) {
        return isLearning || granted.contains(permit);
    }

    boolean ask(String permit) {
        if (isLearning) {
            granted.add(permit);
        }
        return granted.contains(permit);
    }

    void require(String permit) {
        if (!ask(permit)) {
            throw refusal(permit);
        }
    }

    static SecurityException refusal(String deed) {
        return new SecurityException("Code that is being graded may not " + deed + ".");
    }
}
