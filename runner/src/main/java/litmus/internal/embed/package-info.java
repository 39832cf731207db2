/** How a program that has Litmus on its class path starts a JVM for sessions. */
@NullMarked
package litmus.internal.embed;

import org.jspecify.annotations.NullMarked;
