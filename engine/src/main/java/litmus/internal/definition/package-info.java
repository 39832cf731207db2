/** The session's imports, types, methods and variables: JShell holds them, and a graph says what each depends on. */
@NullMarked
package litmus.internal.definition;

import org.jspecify.annotations.NullMarked;
