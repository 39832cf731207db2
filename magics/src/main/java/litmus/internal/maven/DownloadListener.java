package litmus.internal.maven;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.eclipse.aether.transfer.TransferEvent;

/** Reports each download as it starts, and aborts downloads once the resolution is cancelled. */
final class DownloadListener extends AbstractTransferListener {
    private final Consumer<String> downloading;
    private final AtomicBoolean cancelled;

    DownloadListener(Consumer<String> downloading, AtomicBoolean cancelled) {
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
