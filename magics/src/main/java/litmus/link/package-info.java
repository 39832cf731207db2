/** Rewriting class files before the worker gets them. */
@NullMarked
package litmus.link;

import org.jspecify.annotations.NullMarked;
