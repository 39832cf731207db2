/**
 * A session in another process. {@link litmus.internal.remote.RemoteSession} is the client, and {@link
 * litmus.internal.remote.SessionServer} the server. Embedding, the JUnit bridge and the grading sandbox each give {@link
 * litmus.internal.remote.ServerProcess} their own way to start the server's JVM.
 */
@NullMarked
package litmus.internal.remote;

import org.jspecify.annotations.NullMarked;
