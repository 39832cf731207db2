/** What every kind of test gives, and every report is made from. All of it is immutable. */
@NullMarked
package litmus.result;

import org.jspecify.annotations.NullMarked;
