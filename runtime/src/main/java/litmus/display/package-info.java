/** Rich output: what cells call to show HTML, images and other values. */
@NullMarked
package litmus.display;

import org.jspecify.annotations.NullMarked;
