/**
 * Runs each test of a notebook in a new JVM without compiling the notebook for each. A {@link litmus.internal.fork.ScriptedWorker}
 * notes what a session asks of its worker, and a {@link litmus.internal.fork.Playback} asks the same of a real one.
 */
@NullMarked
package litmus.internal.fork;

import org.jspecify.annotations.NullMarked;
