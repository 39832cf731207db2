/** What mutation testing finds, and the switch with which a worker turns one mutant on. */
@NullMarked
package litmus.internal.mutant;

import org.jspecify.annotations.NullMarked;
