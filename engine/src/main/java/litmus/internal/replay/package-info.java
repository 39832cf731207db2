/**
 * Gives each test the state that a fresh session would have built by its place in the notebook.
 *
 * <p>A {@link litmus.internal.replay.NotebookStep} is a declaration of a variable, a statement or a test. {@code StateModel} follows steps
 * and records which earlier ones each rests on. One model follows what really ran in the user's session, and another,
 * {@code FreshRun}, follows the notebook from the top with today's definitions. Where the two agree on a test, it can
 * run in the session. Otherwise {@link litmus.internal.replay.ReplayPlanner} has its set-up replayed in a fresh copy.
 */
@NullMarked
package litmus.internal.replay;

import org.jspecify.annotations.NullMarked;
