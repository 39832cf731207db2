/**
 * Finds libraries as Maven does, with the user's settings.xml and local repository. Maven's own classes load at the
 * first resolution, and none of them shows in a public signature.
 */
@NullMarked
package litmus.internal.maven;

import org.jspecify.annotations.NullMarked;
