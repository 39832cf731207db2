package litmus.internal.repl;

import java.io.IOException;
import java.util.function.Consumer;
import litmus.internal.file.FileFault;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that says once that its file cannot be used, where JLine would log a stack trace for every entry. */
final class TolerantHistory extends DefaultHistory {
    private final Consumer<String> complain;
    private boolean hasComplained;

    TolerantHistory(Consumer<String> complain) {
        this.complain = complain;
    }

    @Override
    public void load() {
        try {
            super.load();
        } catch (IOException e) {
            complainOnce(e);
        }
    }

    @Override
    public void save() {
        try {
            super.save();
        } catch (IOException e) {
            complainOnce(e);
        }
    }

    private void complainOnce(IOException cause) {
        if (!hasComplained) {
            hasComplained = true;
            complain.accept(FileFault.explain(cause));
        }
    }
}
