/** Rewrites a program so that it needs nothing of Litmus, and fits the JUnit and the Java of an existing project. */
@NullMarked
package litmus.internal.export.plain;

import org.jspecify.annotations.NullMarked;
