/**
 * What a session has declared and run, so that it can be exported as a program or saved as a notebook.
 *
 * <p>The session adds entries to its {@link litmus.internal.journal.Journal}, each at a <em>moment</em>. A reader makes a
 * {@link litmus.internal.journal.Timeline} of them, which says what was defined at any moment. {@link
 * litmus.internal.journal.ActionOrder} then lists what ran in the notebook's order, and {@link
 * litmus.internal.journal.ActionFilter} keeps what still matters, going by its {@link litmus.internal.journal.Effects}.
 */
@NullMarked
package litmus.internal.journal;

import org.jspecify.annotations.NullMarked;
