/** Runs the user's JUnit classes on the JUnit Platform that the user brought, a method to a test. */
@NullMarked
package litmus.platform;

import org.jspecify.annotations.NullMarked;
