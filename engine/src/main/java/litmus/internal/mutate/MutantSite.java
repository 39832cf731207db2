package litmus.internal.mutate;

import litmus.internal.mutant.Mutant;
import litmus.internal.source.SourceSpan;

/**
 * A mutant, and the code that goes around a stretch of the user's text so that it can be switched on.
 *
 * @param declaration the method or field that it is in
 */
record MutantSite(Mutant mutant, int start, int end, Switches.Wrapping wrapping, SourceSpan declaration) {
    boolean declarationHolds(int offset) {
        return declaration.start() <= offset && offset < declaration.end();
    }
}
