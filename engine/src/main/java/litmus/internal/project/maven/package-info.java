/** What runs inside the user's Maven. Only Maven loads these classes, and they use no others of Litmus. */
@NullMarked
package litmus.internal.project.maven;

import org.jspecify.annotations.NullMarked;
