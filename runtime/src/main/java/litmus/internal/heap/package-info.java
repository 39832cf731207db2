/**
 * Reading the user's objects as a student thinks of them, for pictures, traces, tables and the debugger.
 *
 * <p>Nothing here runs the user's code, waits for a lock, or asks for the identity hash of one of the user's objects.
 * {@link litmus.internal.heap.ObjectView} reads one object, and {@link litmus.internal.heap.HeapRecorder} all that some
 * variables lead to.
 */
@NullMarked
package litmus.internal.heap;

import org.jspecify.annotations.NullMarked;
