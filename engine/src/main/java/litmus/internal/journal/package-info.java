/** What a session has declared and run, in order, so that it can be written out as a program. */
@NullMarked
package litmus.internal.journal;

import org.jspecify.annotations.NullMarked;
