package litmus.internal.javac.session;

import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.JavacTaskPool;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.tools.DiagnosticListener;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import jdk.jshell.JShell;
import litmus.internal.worker.Worker;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of a JShell's own pool of javac contexts, so that they can serve one JShell after another, and so that javac
 * reads a declaration only once.
 */
public final class JShellTaskPool extends JavacTaskPool {
    /** As in JShell's own pool. It uses a context for each of its sets of options. */
    private static final int CONTEXTS = 5;

    /** The option that marks a task as one that only analyses. */
    private static final String ANALYSE = "--should-stop=at=FLOW";

    private final CurrentFiles files;
    /** The last task, if it has made classes that JShell has not asked for yet. */
    private @Nullable FinishedTask finished;

    /** @param standard the file manager that each JShell wraps in its own */
    public JShellTaskPool(JavaFileManager standard) {
        super(CONTEXTS);
        files = new CurrentFiles(standard);
    }

    /** JShell goes back to a pool of its own when its class path changes. */
    public void serve(JShell shell) {
        JShellRecords.set(JShellRecords.get(shell, "taskFactory"), "javacTaskPool", this);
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
        List<String> all = new ArrayList<>();
        options.forEach(all::add);
        FinishedTask last = finished;
        finished = null;
        if (last != null && last.hasCompiled(units)) {
            finished = all.contains(ANALYSE) ? last : null;
            return worker.withTask(last);
        }
        // javac gives some warnings only after the analysis, and they must not become its errors.
        boolean goesOn = !all.contains("-Werror") && all.remove(ANALYSE);
        if (goesOn) {
            all.addAll(List.of("--should-stop=ifError=FLOW", "-parameters"));
        }
        // JShell starts tasks inside others.
        JavaFileManager outer = files.current;
        files.current = shellsFiles;
        try {
            return super.getTask(
                    out,
                    files,
                    diagnostics,
                    all,
                    classes,
                    units,
                    task -> QuickTasks.run(task, goesOn ? analysis -> continued(analysis, worker) : worker::withTask));
        } finally {
            files.current = outer;
        }
    }

    private <Z> Z continued(JavacTask task, Worker<Z> worker) {
        ContinuedAnalysis analysis = new ContinuedAnalysis(task, files.current);
        files.current = analysis;
        task.addTaskListener(analysis);
        Z result = worker.withTask(task);
        analysis.result().ifPresent(made -> finished = made);
        return result;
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
