/** Reading a cell: one linear pass splits it into parts, and the test language's blocks become plain Java. */
@NullMarked
package litmus.internal.source;

import org.jspecify.annotations.NullMarked;
