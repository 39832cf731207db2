/**
 * Joins the notebooks in one {@code Project}, with its {@code Pom}, and saves it to a {@code Destination}.
 */
@NullMarked
package litmus.internal.export.project;

import org.jspecify.annotations.NullMarked;
