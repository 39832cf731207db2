/** The output formats of a run, one {@link litmus.report.Reporter} each. */
@NullMarked
package litmus.reporter;

import org.jspecify.annotations.NullMarked;
