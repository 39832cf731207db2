/** The words of the test language, for the engine, the javac plugin and the search for test files alike. */
@NullMarked
package litmus.internal.language;

import org.jspecify.annotations.NullMarked;
