/** Running one test: its passes through sections and generators, its threads, its output and its verdict. */
@NullMarked
package litmus.internal.run;

import org.jspecify.annotations.NullMarked;
