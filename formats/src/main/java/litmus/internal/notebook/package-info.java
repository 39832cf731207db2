/** Notebook files: {@code .ipynb}, Markdown and scripts, read into cells and written back. Nothing here runs code. */
@NullMarked
package litmus.internal.notebook;

import org.jspecify.annotations.NullMarked;
