/** Which tests run, and in what order: snitch's filters, exotic's globs and orders, ctest's pattern and level. */
@NullMarked
package litmus.internal.select;

import org.jspecify.annotations.NullMarked;
