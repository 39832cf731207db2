/**
 * Measures what the tests run of the user's code, with JaCoCo's probes, filters and analysis. Hits are kept by method, so
 * that they outlive a class that is compiled again, and so that those of several sessions can be added up.
 */
@NullMarked
package litmus.internal.coverage;

import org.jspecify.annotations.NullMarked;
