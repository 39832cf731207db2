/** What {@code CHECK_CODE} knows of a method or a class, and how that is read from javac's trees. */
@NullMarked
package litmus.internal.code;

import org.jspecify.annotations.NullMarked;
