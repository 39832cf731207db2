/** The output formats of a run, one {@link litmus.report.Reporter} each. */
@NullMarked
package litmus.internal.reporter;

import org.jspecify.annotations.NullMarked;
