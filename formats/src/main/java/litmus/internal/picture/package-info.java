/**
 * Box-and-arrow pictures of snapshots of the heap.
 *
 * <p>A run's snapshots are laid out together, so that an object has one place for its whole life. {@code LinkRoles} tells
 * lists from trees, {@code SpanningForest} gives each object the one parent that it is drawn near, and {@code HeapLayout}
 * places the boxes. Then, for each snapshot, {@code ArrowRouter} finds the arrows' ways and {@code SvgWriter} draws.
 */
@NullMarked
package litmus.internal.picture;

import org.jspecify.annotations.NullMarked;
