/** Rewriting class files before the worker gets them. */
@NullMarked
package litmus.internal.link;

import org.jspecify.annotations.NullMarked;
