/** Compiles the sources of a project as they are saved, and tells what each save has changed. */
@NullMarked
package litmus.internal.build;

import org.jspecify.annotations.NullMarked;
