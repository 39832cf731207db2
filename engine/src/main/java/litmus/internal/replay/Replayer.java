package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Failure;
import litmus.result.Location;

/** Carries out the turns of plain steps in the worker's fresh copy. */
public final class Replayer {
    /** Longer than set-up may take, as code in a new copy runs cold. */
    private static final Duration LIMIT = Duration.ofSeconds(5);

    private final WorkerClient workerClient;
    private final Cancellation cancellation;
    private final DependencyGraph graph;
    private final boolean hasSessionsValues;
    private final Duration usualLimit;

    public Replayer(WorkerClient workerClient, Cancellation cancellation, DependencyGraph graph) {
        this(workerClient, cancellation, graph, true, LIMIT);
    }

    private Replayer(
            WorkerClient workerClient,
            Cancellation cancellation,
            DependencyGraph graph,
            boolean hasSessionsValues,
            Duration usualLimit) {
        this.usualLimit = usualLimit;
        this.hasSessionsValues = hasSessionsValues;
        this.workerClient = workerClient;
        this.cancellation = cancellation;
        this.graph = graph;
    }

    /** For runs in another worker than the session's. */
    public Replayer in(WorkerClient other) {
        return other.equals(workerClient) ? this : new Replayer(other, cancellation, graph, false, usualLimit);
    }

    /** For set-up that the user has asked for, and can interrupt. */
    public Replayer withoutLimit() {
        return new Replayer(workerClient, cancellation, graph, hasSessionsValues, Duration.ofDays(1));
    }

    /** False if the copy is now of no use. The reason is then noted with the step, so that the next plan differs. */
    public boolean take(Turn turn) {
        if (turn.kind() == Turn.Kind.CARRY) {
            carry(turn);
            return true;
        }
        PlainStep step = (PlainStep) turn.step();
        try {
            Reply.Done done = replay(requireNonNull(step.code), usualLimit);
            return !cancellation.isCancelled() && judge(step, turn.stamp(), done);
        } catch (WorkerLost lost) {
            step.refuse(turn.stamp(), "now ends the JVM that runs it");
            throw lost;
        }
    }

    /** For a side run, which notes nothing with the step. Gives its fault, unless it is one that throws in the session too. */
    public Optional<Reply.CodeFault> takeAside(Turn turn, Optional<Duration> limit) {
        if (turn.kind() == Turn.Kind.CARRY && !hasSessionsValues) {
            String why = "gives " + turn.carried() + " its value slowly or with an effect outside the session";
            return Optional.of(new Reply.CodeFault(Reply.FaultCause.EFFECT, Failure.of("", why, Location.UNKNOWN)));
        } else if (turn.kind() == Turn.Kind.CARRY) {
            carry(turn);
            return Optional.empty();
        }
        PlainStep step = (PlainStep) turn.step();
        return replay(
                        requireNonNull(step.code),
                        limit.filter(given -> !given.isZero()).orElse(LIMIT))
                .fault()
                .filter(fault -> step.ending == PlainStep.Ending.WELL
                        || fault.cause() == Reply.FaultCause.EFFECT
                        || fault.cause() == Reply.FaultCause.STOPPED);
    }

    private void carry(Turn turn) {
        String owner =
                graph.compiled(Symbols.variable(turn.carried())).orElseThrow().wrapper();
        workerClient
                .call(id -> new Request.CopyVariable(id, owner, turn.carried()))
                .fault()
                .ifPresent(fault -> {
                    throw new IllegalStateException("Could not carry " + turn.carried() + ": "
                            + fault.failure().message());
                });
    }

    private Reply.Done replay(Request.EntryPoint code, Duration limit) {
        int id = workerClient.newId();
        workerClient.send(new Request.Replay(id, code));
        long start = System.nanoTime();
        AtomicBoolean stopped = new AtomicBoolean();
        return (Reply.Done) workerClient.await(Set.of(id), () -> {
            Duration taken = Duration.ofNanos(System.nanoTime() - start);
            if (taken.compareTo(limit) > 0 && !stopped.getAndSet(true)) {
                workerClient.send(new Request.StopReplay());
            } else if (taken.compareTo(limit.plus(LIMIT)) > 0) {
                throw workerClient.abandon(
                        "Set-up that was run again would not stop, so the JVM that runs the code was replaced.");
            }
        });
    }

    private static boolean judge(PlainStep step, long stamp, Reply.Done done) {
        if (done.fault().isEmpty()) {
            step.seconds = done.seconds().get(0);
            step.passedAt = stamp;
            if (step.skipsCode) {
                step.refuse(stamp, "stopped at an error that is now mended, so the rest of it has never run");
            }
            return !step.skipsCode;
        }
        Reply.CodeFault fault = done.fault().get();
        if (fault.cause() == Reply.FaultCause.EFFECT) {
            step.refuse(stamp, fault.failure().message());
        } else if (fault.cause() == Reply.FaultCause.STOPPED) {
            step.refuse(stamp, "now takes more than two seconds");
        } else if (step.ending == PlainStep.Ending.WELL && !(fault.reachedStub() && step.declares != null)) {
            Failure failure = fault.failure();
            step.brokeAt = stamp;
            step.refuse(
                    stamp,
                    "now fails at line " + step.location().line() + " with " + failure.type()
                            + (failure.message().isEmpty()
                                    ? ""
                                    : ": "
                                            + failure.message()
                                                    .lines()
                                                    .findFirst()
                                                    .orElse("")));
        } else {
            // It would throw in a fresh run too. A test that needs its variable must now wait for that.
            boolean isKnown = step.failsAt == stamp;
            step.threw(stamp, fault);
            return isKnown || step.declares == null;
        }
        return false;
    }
}
