/**
 * Reads, rewrites and names pieces of Java, knowing nothing of their session.
 */
@NullMarked
package litmus.internal.export.text;

import org.jspecify.annotations.NullMarked;
