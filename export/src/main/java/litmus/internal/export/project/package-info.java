/**
 * Joins the notebooks in one {@code Project}, with its {@code PomWriter}, and saves it to a {@code DestinationFolder}.
 */
@NullMarked
package litmus.internal.export.project;

import org.jspecify.annotations.NullMarked;
