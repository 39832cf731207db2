package litmus.internal.worker;

import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Notes the files that each statement and test reaches by name. The host rewrites the JDK's methods for that to call this. */
public final class FileUses implements Consumer<Object> {
    /** Call this before the JDK is patched. It loads this class, which takes the very methods that would then call it. */
    static void watch() {
        UsedNames.FILES.watch();
    }

    /** Leaves out folders and devices, whose dates change by themselves. */
    static List<String> take(Request.EntryPoint code) {
        return UsedNames.FILES.take(code).stream()
                .filter(name -> new File(name).isFile() || !new File(name).exists())
                .toList();
    }

    /** Is given a {@code File} or a {@code Path}. */
    @Override
    public void accept(Object file) {
        boolean isOnDisk = file != null
                && file.getClass().getClassLoader() == null
                && !(file instanceof Path path && !path.getFileSystem().equals(FileSystems.getDefault()));
        String name = isOnDisk && UsedNames.FILES.isAnyCodeRunning() ? file.toString() : "";
        if (!name.isEmpty() && !name.endsWith(".class") && !name.endsWith(".jar")) {
            UsedNames.FILES.note(name);
        }
    }
}
