package litmus.internal.jupyter;

import io.github.spencerpark.jupyter.kernel.KernelConnectionProperties;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.zeromq.SocketType;
import org.zeromq.ZMQ;

/** Acts as the front end of a kernel in this JVM, so that the class-data archive holds the classes a kernel needs. */
public final class ArchiveWarmUp {
    private static final int REPLY_MILLIS = 600_000;

    private ArchiveWarmUp() {}

    public static void serve(List<String> cells) throws IOException {
        KernelConnectionProperties properties = new KernelConnectionProperties(
                "127.0.0.1",
                0,
                0,
                0,
                0,
                0,
                "tcp",
                "hmac-sha256",
                UUID.randomUUID().toString());
        KernelSockets connection = KernelSockets.bind(properties.toJsonString());
        ZMQ.Context context = ZMQ.context(1);
        Channel shell;
        try {
            shell = new Channel(context, SocketType.DEALER, properties.createHMACGenerator(), 0);
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
        shell.connect(connection.shell().getLastEndpoint());
        JupyterKernel kernel = new JupyterKernel();
        kernel.serve(connection);
        ask(shell, "kernel_info_request", Map.of());
        for (String cell : cells) {
            ask(shell, "execute_request", Map.of("code", cell, "user_expressions", Map.of()));
        }
        kernel.closeSession();
    }

    private static void ask(Channel shell, String type, Map<String, ?> content) throws IOException {
        shell.sendMessage(Channel.message(List.of(), null, type, content));
        if (shell.next(REPLY_MILLIS).isEmpty()) {
            throw new IOException("the kernel did not answer");
        }
    }
}
