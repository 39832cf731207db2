/**
 * The worker, which is the JVM that runs the user's code, and the messages between it and the host, which is the JVM
 * that compiles that code.
 */
@NullMarked
package litmus.internal.worker;

import org.jspecify.annotations.NullMarked;
