/** The host's side of the worker JVM: starting it, talking to it, stopping it and replacing it. */
@NullMarked
package litmus.internal.workerclient;

import org.jspecify.annotations.NullMarked;
