package litmus.internal.replay;

import litmus.internal.compile.StateUse.Trait;

/** Ties between plain steps that share no variable: one prints to a stream that another has set, or waits for its thread. */
final class StreamsAndThreads {
    private boolean areStreamsRedirected;
    /** What the threads that steps have started may touch. A step that sleeps may be waiting for them. */
    private Touches background = Touches.NONE;
    /** The position after which those threads count as done: the end of the first cell that has slept since. */
    private long backgroundEnds = Long.MAX_VALUE;

    boolean areStreamsRedirected() {
        return areStreamsRedirected;
    }

    /** What the step would touch if it came next, given what its own code does. */
    Touches widen(PlainStep step, Touches own) {
        Touches all =
                own.effects().contains(Trait.SLEEPS) && step.position <= backgroundEnds ? own.plus(background) : own;
        boolean usesStreams = step.setStreams || all.effects().contains(Trait.USES_STREAMS);
        return step.leftStreamsRedirected || (areStreamsRedirected && usesStreams)
                ? all.plus(Touches.of(Touches.Statics.OF_STREAMS))
                : all;
    }

    void ran(PlainStep step, Touches touches) {
        areStreamsRedirected = step.setStreams ? step.leftStreamsRedirected : areStreamsRedirected;
        if (step.position > backgroundEnds) {
            background = Touches.NONE;
            backgroundEnds = Long.MAX_VALUE;
        }
        if (touches.effects().contains(Trait.STARTS_THREADS)) {
            background = background.plus(touches);
            backgroundEnds = Long.MAX_VALUE;
        } else if (touches.effects().contains(Trait.SLEEPS)) {
            backgroundEnds = Math.min(backgroundEnds, Outline.endOfCell(step.position));
        }
    }
}
