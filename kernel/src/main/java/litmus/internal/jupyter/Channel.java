package litmus.internal.jupyter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.spencerpark.jupyter.channels.JupyterSocket;
import io.github.spencerpark.jupyter.kernel.KernelConnectionProperties;
import io.github.spencerpark.jupyter.messages.HMACGenerator;
import io.github.spencerpark.jupyter.messages.Header;
import io.github.spencerpark.jupyter.messages.KernelTimestamp;
import io.github.spencerpark.jupyter.messages.Message;
import io.github.spencerpark.jupyter.messages.MessageType;
import java.lang.reflect.Constructor;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.zeromq.SocketType;
import org.zeromq.ZMQ;

/** One ZeroMQ socket. If a thread reads from it, no other thread may read from it or send on it. */
final class Channel extends JupyterSocket {
    static final String PROTOCOL_VERSION = "5.3";
    static final int FOREVER = -1;

    private static final byte[] DELIMITER = "<IDS|MSG>".getBytes(UTF_8);
    private static final int SIGNED_FRAMES = 4;
    private static final String SESSION = UUID.randomUUID().toString();
    private static final AtomicLong SENT = new AtomicLong();

    private final int port;

    Channel(ZMQ.Context context, SocketType type, HMACGenerator signer, int port) {
        super(context, type, signer, Logger.getLogger(Channel.class.getName()));
        this.port = port;
        // At the high-water mark ZeroMQ drops messages, even the idle status. The session limits output instead.
        setSndHWM(0);
    }

    int port() {
        return port;
    }

    @Override
    public void bind(KernelConnectionProperties properties) {
        setIPv6(properties.getIp().contains(":"));
        bind(formatAddress(properties.getTransport(), properties.getIp(), port));
    }

    /** The parts of the next message, or none if it did not come in time. */
    List<byte[]> frames(int timeoutMillis) {
        setReceiveTimeOut(timeoutMillis);
        List<byte[]> frames = new ArrayList<>();
        for (byte[] frame = recv(); frame != null; frame = hasReceiveMore() ? recv() : null) {
            frames.add(frame);
        }
        return frames;
    }

    /** The next valid request, or empty if none came in time. Malformed or wrongly signed messages are dropped. */
    Optional<JupyterRequest> next(int timeoutMillis) {
        for (List<byte[]> frames = frames(timeoutMillis); !frames.isEmpty(); frames = frames(timeoutMillis)) {
            try {
                return Optional.of(parse(frames));
            } catch (RuntimeException e) {
                KernelLog.warn("Dropped a message: " + e.getMessage());
            }
        }
        return Optional.empty();
    }

    /** Sends to the front end that sent {@code parent}. The content holds only maps, lists, text and numbers. */
    void answer(JupyterRequest parent, String type, Map<String, ?> content) {
        sendMessage(message(parent.identities(), parent.header(), type, content));
    }

    // basekernel's own content classes lack fields, such as the status of a reply, so a map stands in for them.
    @SuppressWarnings("unchecked")
    static Message<?> message(List<byte[]> address, @Nullable Header<?> parent, String type, Map<String, ?> content) {
        Header<Object> header = new Header<>(
                SESSION + "_" + SENT.incrementAndGet(),
                Header.KERNEL_USERNAME,
                SESSION,
                new KernelTimestamp(Instant.now().truncatedTo(ChronoUnit.MICROS).toString()),
                (MessageType<Object>) typeNamed(type),
                PROTOCOL_VERSION);
        return new Message<>(address, header, parent, null, new LinkedHashMap<>(content), null);
    }

    private JupyterRequest parse(List<byte[]> frames) {
        int delimiter = 0;
        while (delimiter < frames.size() && !Arrays.equals(frames.get(delimiter), DELIMITER)) {
            delimiter++;
        }
        int first = delimiter + 2;
        if (frames.size() < first + SIGNED_FRAMES) {
            throw new IllegalArgumentException("it has too few parts");
        }
        byte[][] signed = frames.subList(first, first + SIGNED_FRAMES).toArray(new byte[0][]);
        byte[] signature = hmacGenerator.calculateSignature(signed).getBytes(UTF_8);
        if (signature.length > 0 && !MessageDigest.isEqual(signature, frames.get(delimiter + 1))) {
            throw new IllegalArgumentException("its signature is wrong");
        }
        return new JupyterRequest(
                frames.subList(0, delimiter), header(object(signed[0])), object(signed[2]), object(signed[3]));
    }

    private static Header<?> header(JsonObject header) {
        if (!header.has("msg_id") || !header.has("msg_type")) {
            throw new IllegalArgumentException("its header lacks msg_id or msg_type");
        }
        return new Header<>(
                text(header, "msg_id"),
                text(header, "username"),
                text(header, "session"),
                new KernelTimestamp(text(header, "date")),
                typeNamed(text(header, "msg_type")),
                text(header, "version"));
    }

    /** basekernel is older than the debugger's messages. Its private constructor registers a type for good. */
    private static synchronized MessageType<?> typeNamed(String name) {
        MessageType<?> known = MessageType.getType(name);
        if (known.getName().equals(name) || !name.matches("debug_(request|reply|event)")) {
            return known;
        }
        try {
            Constructor<?> constructor = MessageType.class.getDeclaredConstructor(String.class, Class.class);
            constructor.setAccessible(true);
            return (MessageType<?>) constructor.newInstance(name, Map.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static String text(JsonObject object, String name) {
        return JupyterRequest.field(object, name).map(JsonElement::getAsString).orElse("");
    }

    private static JsonObject object(byte[] frame) {
        if (JsonParser.parseString(new String(frame, UTF_8)) instanceof JsonObject object) {
            return object;
        }
        throw new IllegalArgumentException("a part is not a JSON object");
    }
}
