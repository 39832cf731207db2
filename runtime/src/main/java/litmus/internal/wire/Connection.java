package litmus.internal.wire;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Messages in both directions over a Unix-domain socket. One thread may read while another writes. */
public final class Connection implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final SocketChannel channel;
    private final DataInputStream in;
    private final DataOutputStream out;

    public Connection(SocketChannel channel) {
        this.channel = channel;
        // The JDK's streams over a socket channel share one lock, so a blocked read would hold up every write.
        ByteChannel unlocked = new ByteChannel() {
            @Override
            public int read(ByteBuffer buffer) throws IOException {
                return channel.read(buffer);
            }

            @Override
            public int write(ByteBuffer buffer) throws IOException {
                return channel.write(buffer);
            }

            @Override
            public boolean isOpen() {
                return channel.isOpen();
            }

            @Override
            public void close() throws IOException {
                channel.close();
            }
        };
        this.in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(unlocked), BUFFER_BYTES));
        this.out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(unlocked), BUFFER_BYTES));
    }

    /** A new private folder. A socket's path may be about 100 bytes long, which a deep temporary folder would use up. */
    public static Path createSocketFolder() throws IOException {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        boolean isTooDeep = temporary.toString().length() > 60 && Files.isWritable(Path.of("/tmp"));
        return Files.createTempDirectory(isTooDeep ? Path.of("/tmp") : temporary, "litmus");
    }

    public Object receive() throws IOException {
        return Wire.read(in);
    }

    /** An interrupt of the calling thread closes the connection, so the user's threads must never call this. */
    public void send(List<?> messages) throws IOException {
        for (Object message : messages) {
            Wire.write(out, message);
        }
        out.flush();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
