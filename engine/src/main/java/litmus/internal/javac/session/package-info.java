/** What a session needs of javac's internals: reused contexts, and edits to the units that JShell wraps. */
@NullMarked
package litmus.internal.javac.session;

import org.jspecify.annotations.NullMarked;
