package litmus.internal.process;

import java.util.List;

/** Takes a stream's bytes as they arrive. The buffer is used again after the call. */
@FunctionalInterface
public interface ByteSink {
    void accept(byte[] buffer, int length);

    static ByteSink all(List<? extends ByteSink> sinks) {
        return (buffer, length) -> sinks.forEach(sink -> sink.accept(buffer, length));
    }
}
