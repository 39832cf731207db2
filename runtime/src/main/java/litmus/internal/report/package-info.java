/** The plain-text report, and the interface that every reporter implements. */
@NullMarked
package litmus.internal.report;

import org.jspecify.annotations.NullMarked;
