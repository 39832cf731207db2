/**
 * The Jupyter kernel. basekernel supplies the sockets, the signatures and the message envelope. The loops that read
 * the sockets, and every handler, are here.
 */
@NullMarked
package litmus.internal.jupyter;

import org.jspecify.annotations.NullMarked;
