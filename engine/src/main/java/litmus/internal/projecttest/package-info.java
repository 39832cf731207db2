/** Runs a project's own JUnit tests as rows of a session, in a worker of their own. */
@NullMarked
package litmus.internal.projecttest;

import org.jspecify.annotations.NullMarked;
