package litmus.internal.maven;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.eclipse.aether.transfer.TransferEvent;

/** Names each download as it starts, and ends them all once nobody waits. */
final class Downloads extends AbstractTransferListener {
    private final Consumer<String> downloading;
    private final AtomicBoolean cancelled;

    Downloads(Consumer<String> downloading, AtomicBoolean cancelled) {
        this.downloading = downloading;
        this.cancelled = cancelled;
    }

    @Override
    public void transferInitiated(TransferEvent event) throws TransferCancelledException {
        transferProgressed(event);
        String path = event.getResource().getResourceName();
        downloading.accept(path.substring(path.lastIndexOf('/') + 1));
    }

    @Override
    public void transferProgressed(TransferEvent event) throws TransferCancelledException {
        if (cancelled.get()) {
            throw new TransferCancelledException();
        }
    }
}
