package litmus.internal.tspec.syntax;

import litmus.internal.process.Deadline;

/** Text that stops a regular expression at a deadline or an interrupt, which nothing else can do. */
public final class InterruptibleText implements CharSequence {
    private static final int READS_PER_CHECK = 1 << 20;

    private final String text;
    private final Deadline deadline;
    private int reads;

    /** Matching was given up. The message says why. */
    public static final class MatchAbandoned extends RuntimeException {
        private static final long serialVersionUID = 1L;

        MatchAbandoned(String reason) {
            super(reason, null, false, false);
        }
    }

    InterruptibleText(String text, Deadline deadline) {
        this.text = text;
        this.deadline = deadline;
    }

    @Override
    public char charAt(int index) {
        if (++reads % READS_PER_CHECK == 0
                && (deadline.hasPassed() || Thread.currentThread().isInterrupted())) {
            throw new MatchAbandoned("it backtracks for longer than the command's time limit");
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
