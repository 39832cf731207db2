/** Lets code use what is not public in a class of its package that another class loader has defined. */
@NullMarked
package litmus.internal.access;

import org.jspecify.annotations.NullMarked;
