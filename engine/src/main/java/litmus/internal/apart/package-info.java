/** Has code that needs package access work in a class loader of its own, so that it can be unloaded. */
@NullMarked
package litmus.internal.apart;

import org.jspecify.annotations.NullMarked;
