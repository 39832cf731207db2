/** What a session is given, and what it shows: its options, events and errors. */
@NullMarked
package litmus.session;

import org.jspecify.annotations.NullMarked;
