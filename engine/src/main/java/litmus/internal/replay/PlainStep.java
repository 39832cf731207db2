package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import litmus.internal.compile.Mutability;
import litmus.internal.journal.PartReference;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.internal.source.Tokens;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** A statement, or the declaration of one variable, from the last run of its cell. */
final class PlainStep extends NotebookStep {
    /** The {@link #generation} of a step whose class has been let go. */
    static final int NO_WORKER = -1;

    final PartReference passage;
    /** Null for a statement. */
    final @Nullable Declaration declares;
    /** The name of a variable whose new value owes nothing to its old one, as in {@code x = 5}; otherwise empty. */
    String overwrites = "";

    /** The {@linkplain NamedResult#number number} in the name of the result that it declares; otherwise 0. */
    int cellNumber;

    /** Null if it has never been compiled. */
    Request.@Nullable EntryPoint code;
    /** The user's imports that stand above it. One further down does not change what its names mean. */
    List<String> imports = List.of();
    /** The imports that supplied one of its names, and were then withdrawn. */
    Set<String> lostImports = Set.of();
    /** The imports that gave the names in {@link #code} their meanings. */
    Set<String> bindings = Set.of();
    /** Why it does not compile with today's definitions; otherwise empty. */
    String problem = "";
    /** The wrapper that held its variable when it ran; empty for a statement. */
    String firstHolder = "";
    /** The worker that holds {@link #code}. */
    int generation;

    /** Its stamp when it ran in the user's session. */
    long liveStamp;
    /** The {@link Footprint#version} that it had then. */
    long liveVersion;
    /** When that was, by the journal's clock. */
    long moment;

    /** The variables whose state at its place came from steps that {@link OldSteps} has taken out. */
    Set<Variable> lostState = Set.of();

    boolean changedState;
    /** Whether it set a standard stream and, if it did, whether any was other than the usual one afterwards. */
    boolean setStreams;

    boolean leftStreamsRedirected;
    /** The file that its variable names, if that is a {@code Path} or a {@code File}. */
    Set<String> fileNames = Set.of();

    /** How it ended in the user's session. */
    Ending ending = Ending.WELL;
    /** Whether its failure kept the rest of its cell from running, and the definitions which that names. */
    boolean skipsCode;

    Set<String> skippedIds = Set.of();
    /** Its stamp in a fresh run of the notebook as that was when it ran; 0 until that is worked out. */
    long firstFreshStamp;
    /** The last stamp at which it was replayed without a fault, and the last at which it threw although it did not in the session. */
    long passedAt;

    long brokeAt;

    /** A stamp at which it is known to throw, and why its variable then has no value. */
    long failsAt;

    String whyUnset = "";

    private long textStamp;

    enum Ending {
        WELL,
        THREW,
        /** By an interrupt or a time-out, at a point that no replay would find again. */
        CUT_SHORT
    }

    /** The {@code mutability} is that of the variable's first value. */
    record Declaration(String name, String type, Mutability mutability) {
        Variable variable() {
            return new Variable(name, type);
        }
    }

    PlainStep(long position, Cell cell, long identity, Part part, @Nullable Declaration declares) {
        super(position, cell, identity, part.words());
        this.passage = PartReference.of(part);
        this.declares = declares;
    }

    /** That of its variable's first value, with the code that has this {@link Footprint#version}. */
    Mutability mutability(long version) {
        Mutability first = requireNonNull(declares).mutability();
        // A record may have become a class since.
        return first == Mutability.OWN_VALUE && version != liveVersion ? Mutability.CHANGEABLE : first;
    }

    /** Equal for two steps with the same code, such as those of two runs of a cell. */
    long textStamp() {
        if (textStamp == 0) {
            textStamp = Stamps.of(Tokens.text(passage.read().tokens()));
        }
        return textStamp;
    }

    Location location() {
        return passage.read().location();
    }

    void threw(long stamp, Reply.CodeFault fault) {
        failsAt = stamp;
        if (declares != null) {
            whyUnset = fault.reachedStub()
                    ? "the code for " + declares.name() + " is not written yet: see "
                            + fault.failure().location()
                    : "needs a new value for " + declares.name() + ": run "
                            + location().sourceName() + " again";
        }
    }

    /** Whether its last replay failed because it now throws. */
    boolean isRefusedAsBroken() {
        return brokeAt != 0 && refusalAt(brokeAt).isPresent();
    }
}
