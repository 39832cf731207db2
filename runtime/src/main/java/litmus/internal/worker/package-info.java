/** The JVM that runs the user's code, and what it and the host say to each other. It compiles nothing. */
@NullMarked
package litmus.internal.worker;

import org.jspecify.annotations.NullMarked;
