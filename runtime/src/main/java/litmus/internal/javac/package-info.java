/**
 * The javac plugin, {@code -Xplugin:Litmus}. After parsing it expands checks and blocks into plain Java; after
 * attribution it wraps each operand of a check in a call that notes its value. Wrapping only then is what keeps
 * overloads, boxing, inference and constants as they were. Only this package and those below it use javac's internals.
 */
@NullMarked
package litmus.internal.javac;

import org.jspecify.annotations.NullMarked;
