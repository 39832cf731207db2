/** Results as plain text: tables, failures and diagrams of values. */
@NullMarked
package litmus.internal.report;

import org.jspecify.annotations.NullMarked;
