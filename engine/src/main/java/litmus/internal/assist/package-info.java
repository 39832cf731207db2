/** Completion and inspection of Java, the test language and magics. None of it runs the user's code. */
@NullMarked
package litmus.internal.assist;

import org.jspecify.annotations.NullMarked;
