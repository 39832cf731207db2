package litmus.internal.replay;

/**
 * One thing to do in a {@link ReplayPlan}.
 *
 * @param stamp the step's in this plan, under which a failure of its replay is noted
 * @param carried for {@link Kind#CARRY}, the name of the variable
 */
public record Turn(Kind kind, NotebookStep step, long stamp, String carried) {
    /** What is done with the step. */
    public enum Kind {
        /** A test runs on the user's own variables. */
        TEST_IN_SESSION,
        TEST_IN_COPY,
        /** A test that was not selected runs for the first time, as a selected one rests on it. */
        SET_UP_IN_SESSION,
        /** A step runs again in the copy, for what it does to the state. */
        SET_UP_IN_COPY,
        /** A step cannot run again, so the copy is given a value that it left in the session. */
        CARRY
    }

    Turn(Kind kind, StepNode node) {
        this(kind, node.step, node.stamp, "");
    }

    public boolean isInCopy() {
        return kind != Kind.TEST_IN_SESSION && kind != Kind.SET_UP_IN_SESSION;
    }

    /** Whether it gives a test its verdict. */
    public boolean isJudged() {
        return kind == Kind.TEST_IN_SESSION || kind == Kind.TEST_IN_COPY;
    }
}
