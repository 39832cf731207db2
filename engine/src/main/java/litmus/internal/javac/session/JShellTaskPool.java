package litmus.internal.javac.session;

import com.sun.tools.javac.api.JavacTaskPool;
import java.io.IOException;
import java.io.Writer;
import java.util.Set;
import javax.tools.DiagnosticListener;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import jdk.jshell.JShell;
import litmus.internal.worker.Worker;
import litmus.result.Location;

/** Takes the place of a JShell's own pool of javac contexts, so that they can serve one JShell after another. */
public final class JShellTaskPool extends JavacTaskPool {
    /** As in JShell's own pool. It uses a context for each of its sets of options. */
    private static final int CONTEXTS = 5;

    private final CurrentFiles files;

    /** @param standard the file manager that each JShell wraps in its own */
    public JShellTaskPool(JavaFileManager standard) {
        super(CONTEXTS);
        files = new CurrentFiles(standard);
    }

    /** JShell goes back to a pool of its own when its class path changes. */
    public void serve(JShell shell) {
        try {
            Object factory = JShellRecords.get(shell, "taskFactory");
            JShellRecords.opened(factory.getClass(), "javacTaskPool").set(factory, this);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Litmus does not know this JDK's JShell", e);
        }
    }

    @Override
    public <Z> Z getTask(
            Writer out,
            JavaFileManager shellsFiles,
            DiagnosticListener<? super JavaFileObject> diagnostics,
            Iterable<String> options,
            Iterable<String> classes,
            Iterable<? extends JavaFileObject> units,
            Worker<Z> worker) {
        // JShell starts tasks inside others.
        JavaFileManager outer = files.current;
        files.current = shellsFiles;
        try {
            return super.getTask(
                    out, files, diagnostics, options, classes, units, task -> QuickTasks.run(task, worker::withTask));
        } finally {
            files.current = outer;
        }
    }

    /** A context keeps its first file manager for good. This one passes on all that a JShell's answers in its own way. */
    private static final class CurrentFiles extends ForwardingJavaFileManager<JavaFileManager> {
        private JavaFileManager current;

        CurrentFiles(JavaFileManager standard) {
            super(standard);
            current = standard;
        }

        @Override
        public Iterable<JavaFileObject> list(
                Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            return current.list(location, packageName, kinds, recurse);
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return current.inferBinaryName(location, file);
        }

        @Override
        public boolean isSameFile(FileObject first, FileObject second) {
            return current.isSameFile(first, second);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String className, JavaFileObject.Kind kind, FileObject sibling) throws IOException {
            return current.getJavaFileForOutput(location, className, kind, sibling);
        }
    }
}
