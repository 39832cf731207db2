package litmus.internal.javac.session;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * Has javac go on to make the classes of the declarations that JShell has had it analyse. JShell would start again from the
 * text, which takes longer than the analysis did. It sees none of this: the classes are made when it has finished with the
 * trees, and are kept from its files until it asks for them.
 */
final class ContinuedAnalysis extends ForwardingJavaFileManager<JavaFileManager> implements TaskListener {
    /** The other wrappers are trials, as for completion or the type of a {@code var}, and are never compiled. */
    private static final Pattern DECLARATION = Pattern.compile("\\$JShell\\$\\d\\w*");

    private final JavacTask task;
    private final Context context;
    private final List<JCCompilationUnit> units = new ArrayList<>();
    private final List<FinishedTask.ClassFile> classes = new ArrayList<>();
    private @Nullable FinishedTask finished;

    /** The task must write through this file manager, which wraps JShell's. */
    ContinuedAnalysis(JavacTask task, JavaFileManager shellsFiles) {
        super(shellsFiles);
        this.task = task;
        this.context = ((BasicJavacTask) task).getContext();
    }

    /** Empty if JShell must have the sources compiled after all, and so find any error itself. */
    Optional<FinishedTask> result() {
        return Optional.ofNullable(finished);
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE && event.getCompilationUnit() instanceof JCCompilationUnit unit) {
            units.add(unit);
        } else if (event.getKind() == TaskEvent.Kind.ANALYZE
                && units.stream().allMatch(ContinuedAnalysis::isDeclaration)) {
            ListedSymtab.of(context).endTaskWith(this::generate);
        }
    }

    private static boolean isDeclaration(JCCompilationUnit unit) {
        return unit.defs.last() instanceof JCClassDecl wrapper
                && DECLARATION.matcher(wrapper.name).matches();
    }

    private void generate() {
        Log log = Log.instance(context);
        if (log.nerrors > 0) {
            return;
        }
        // javac discards the members as it writes a class, but a newer JShell analyses a method twice to read them.
        Map<JCClassDecl, List<JCTree>> members = new HashMap<>();
        units.stream()
                .map(unit -> (JCClassDecl) unit.defs.last())
                .forEach(wrapper -> members.put(wrapper, List.copyOf(wrapper.defs)));
        try {
            task.generate();
        } catch (IOException | IllegalStateException javacFailed) {
            ContextAge.retire(context);
            return;
        }
        members.forEach((wrapper, own) -> wrapper.defs = com.sun.tools.javac.util.List.from(own));
        if (log.nerrors == 0) {
            finished = new FinishedTask(context, units, classes, fileManager);
        }
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject source) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        classes.add(new FinishedTask.ClassFile(className, (JavaFileObject) source, bytes));
        return new SimpleJavaFileObject(source.toUri(), kind) {
            @Override
            public OutputStream openOutputStream() {
                return bytes;
            }
        };
    }
}
