/** Lets another Java program open a session, evaluate cells and read results. */
@NullMarked
package litmus.embed;

import org.jspecify.annotations.NullMarked;
