/** Mutation testing: finds small changes to the user's code, compiles them all at once, and runs tests against each. */
@NullMarked
package litmus.internal.mutate;

import org.jspecify.annotations.NullMarked;
