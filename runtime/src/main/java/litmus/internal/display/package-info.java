/**
 * Rich output from the user's code: HTML, Markdown, SVG and images. Cells import {@link litmus.display.Display}
 * statically, and the worker connects it to the front end through {@link litmus.internal.display.Displays}.
 */
@NullMarked
package litmus.internal.display;

import org.jspecify.annotations.NullMarked;
