/** Reporters, which turn results into an output format. */
@NullMarked
package litmus.report;

import org.jspecify.annotations.NullMarked;
