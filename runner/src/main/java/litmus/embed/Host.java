package litmus.embed;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Session;
import litmus.internal.setup.Sessions;
import litmus.internal.wire.Wire;
import litmus.session.SessionOptions;

/** The process behind an {@link EmbeddedSession}. It reads messages on stdin, and ends when that does. */
final class Host {
    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

    private Host() {}

    /** The arguments are the user's class path. */
    public static void main(String[] arguments) {
        Host host = new Host();
        SessionOptions.Builder options = SessionOptions.builder()
                .classPath(Stream.of(arguments).map(Path::of).toList());
        try (Session session = Sessions.open(options, host::send)) {
            host.send(new Message.Ended(Optional.empty()));
            host.serve(session);
        } catch (CellFailure refused) {
            host.send(new Message.Ended(Optional.of(refused.error())));
        }
        System.exit(0);
    }

    private void serve(Session session) {
        ExecutorService cells = Executors.newSingleThreadExecutor();
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)))) {
            while (true) {
                Object message = Wire.read(in);
                if (message instanceof Message.Evaluate evaluate) {
                    cells.execute(() -> answer(() -> new Message.Ended(session.evaluate(evaluate.cell()))));
                } else if (message instanceof Message.ListResults) {
                    cells.execute(() -> answer(() -> new Message.Results(session.results())));
                } else {
                    session.interrupt();
                }
            }
        } catch (IOException callerHasGone) {
            cells.shutdown();
        }
    }

    /** A fault of our own ends the process, as the caller would otherwise wait for ever. */
    private void answer(Supplier<Message> answer) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, fault) -> {
            thread.getThreadGroup().uncaughtException(thread, fault);
            System.exit(1);
        });
        send(answer.get());
    }

    private synchronized void send(Object message) {
        try {
            Wire.write(out, message);
            out.flush();
        } catch (IOException callerHasGone) {
            // Then stdin has ended too.
        }
    }
}
