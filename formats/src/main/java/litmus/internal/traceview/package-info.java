/** Lays a trace out as a tree of calls and their tables, and writes that as plain text. */
@NullMarked
package litmus.internal.traceview;

import org.jspecify.annotations.NullMarked;
