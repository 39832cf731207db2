package litmus.internal.replay;

import java.util.Set;

/**
 * A way in which the notebook is read for some tests, other than plainly from top to bottom.
 *
 * @param substitutes later declarations of variables that are to take the place of the earlier ones
 * @param awaited the names of variables for whose later declarations the tests that reach them wait
 * @param until the position up to which those tests wait
 * @param withHidden whether the hidden tests that have been asked for take part
 * @param testsLast whether all plain steps come first, and no test sees another
 */
record NotebookView(
        Set<PlainStep> substitutes, Set<String> awaited, long until, boolean withHidden, boolean testsLast) {
    static final NotebookView PLAIN = new NotebookView(Set.of(), Set.of(), 0, false, false);
    static final NotebookView WITH_HIDDEN = new NotebookView(Set.of(), Set.of(), 0, true, false);
    static final NotebookView TESTS_LAST = new NotebookView(Set.of(), Set.of(), 0, true, true);
}
