/** The session itself: it takes a cell's parts in order, and gives each to the definitions, the suite or a magic. */
@NullMarked
package litmus.internal.engine;

import org.jspecify.annotations.NullMarked;
