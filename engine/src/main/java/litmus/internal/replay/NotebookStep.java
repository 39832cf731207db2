package litmus.internal.replay;

import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.Usage;
import litmus.internal.session.Cell;
import org.jspecify.annotations.Nullable;

/** Something at one position of the notebook that may read or change state. Compare by identity. */
public abstract sealed class NotebookStep permits PlainStep, TestStep {
    final Cell cell;
    /** Every name that its code can refer to. */
    final Set<String> words;
    /** Equal for two steps that do the same to the same state. */
    final long identity;

    long position;
    Usage usage = Usage.NONE;
    /** Null until it is needed, and again when a definition that it reaches has changed. */
    @Nullable
    Footprint footprint;
    /** The files that the worker saw it use, whatever their names were made of. */
    Set<String> usedFiles = Set.of();

    /** Whether it has learnt, in the user's session, a name that its class would not have in a fresh run. */
    boolean sawOtherName;

    /** How long it took when it last ran. */
    double seconds;

    private long refusedAt;
    private String refusal = "";

    NotebookStep(long position, Cell cell, long identity, Set<String> words) {
        this.position = position;
        this.cell = cell;
        this.identity = identity;
        this.words = words;
    }

    public Cell cell() {
        return cell;
    }

    public Set<String> words() {
        return words;
    }

    public long position() {
        return position;
    }

    void follow(Relocation relocation) {
        position = relocation.of(position);
    }

    /** The position whose declaration of this variable the step's own text means. */
    long viewpoint(String variable) {
        return position;
    }

    /** Notes why replaying it at this stamp did not work, as a phrase such as "writes a file". */
    public void refuse(long stamp, String why) {
        refusedAt = stamp;
        refusal = why;
    }

    void forgetRefusal() {
        refusedAt = 0;
    }

    Optional<String> refusalAt(long stamp) {
        return refusedAt == stamp ? Optional.of(refusal) : Optional.empty();
    }
}
