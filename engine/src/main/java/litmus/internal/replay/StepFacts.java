package litmus.internal.replay;

import java.util.Set;
import litmus.internal.session.Cell;

/**
 * What one step rests on by itself.
 *
 * @param place where a fresh run takes it, which is below its cell for a test that waits for a variable
 * @param words every name that its own text can refer to
 * @param ids the definitions that it reaches
 * @param stateIds the variables that it reads, and the definitions whose static fields it can reach
 * @param usesOutside whether it uses state that has no name in the code, such as files or system properties
 */
public record StepFacts(
        Cell cell,
        long position,
        long place,
        Set<String> words,
        Set<String> ids,
        Set<String> stateIds,
        boolean usesOutside) {}
