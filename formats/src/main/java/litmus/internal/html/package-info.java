/**
 * Results as HTML. Styles are inline, and use only what JupyterLab keeps in an untrusted notebook, which rules out
 * {@code var()}, {@code inherit} and {@code currentColor}. Text takes the page's colour and backgrounds are
 * translucent, so one table suits light and dark themes.
 */
@NullMarked
package litmus.internal.html;

import org.jspecify.annotations.NullMarked;
