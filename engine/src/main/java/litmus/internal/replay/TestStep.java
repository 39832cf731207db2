package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import litmus.internal.definition.Reach;
import litmus.internal.session.Cell;

/** A test, with its cell's set-up and tear-down. */
public final class TestStep extends NotebookStep {
    /** For a variable that a later cell declared again while this test was red, the position of that declaration. */
    final Map<String, Long> followed = new HashMap<>(0);

    final boolean runsOnlyOnRequest;
    Role role = Role.ABSENT;
    Reach reach = Reach.NONE;
    boolean hasRun;

    /** Whether the last plan that it was in could not give it a verdict. */
    boolean isStale;
    /** Whether libraries that were loaded afresh for it wanted something that the session's hold, such as a lock on a file. */
    boolean needsSessionsLibraries;

    /** True only while {@code %refresh} replays its set-up in a new JVM, with all its effects. */
    boolean mayRepeatEffects;

    /** The stamp at which even that could not replay its set-up. */
    long refreshedInVainAt;

    /** Whose set-up a test is part of. */
    public enum Role {
        /** Nobody's, as a fresh run would not run it. */
        ABSENT,
        /** That of other hidden tests which the user has asked for. */
        HIDDEN,
        /** As for a regular test, but a filter keeps it from running for its own sake. */
        LEFT_OUT,
        REGULAR
    }

    TestStep(long position, Cell cell, String text, Set<String> words, boolean runsOnlyOnRequest) {
        super(position, cell, Stamps.of(text), words);
        this.runsOnlyOnRequest = runsOnlyOnRequest;
    }

    public void ran(double duration) {
        hasRun = true;
        isStale = false;
        seconds = duration;
    }

    /** True if that is news. */
    public boolean clashedWithSession() {
        boolean isNews = !needsSessionsLibraries;
        needsSessionsLibraries = true;
        return isNews;
    }

    public void sawOtherName() {
        sawOtherName = true;
    }

    /** Lets the test's own text mean the declaration at this position, if that is below it, and otherwise the one above it. */
    void follow(String variable, long declaration) {
        if (declaration > position) {
            followed.put(variable, Outline.endOfCell(declaration));
        } else {
            followed.remove(variable);
        }
    }

    @Override
    void follow(Relocation relocation) {
        super.follow(relocation);
        followed.replaceAll((variable, at) -> relocation.of(at));
    }

    /** The files that it was seen to use, other than by a literal in its code. Stamps cover the rest. */
    Set<String> computedFiles() {
        return usedFiles.stream()
                .filter(name ->
                        footprint == null || !footprint.touches().fileNames().contains(name))
                .collect(toSet());
    }

    /** Whether its own text means a declaration of this variable that stands below it. */
    public boolean hasFollowed(String variable) {
        return followed.containsKey(variable);
    }

    @Override
    long viewpoint(String variable) {
        return followed.getOrDefault(variable, position);
    }
}
