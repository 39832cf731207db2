package litmus.internal.javac.session;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.util.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Stands in for a task of JShell's whose sources javac has just compiled without an error. */
final class FinishedTask extends JavacTaskImpl {
    private final List<? extends CompilationUnitTree> units;
    private final List<ClassFile> classes;
    private final JavaFileManager destination;

    /** @param source the file that it was compiled from, by which JShell tells whose class it is */
    record ClassFile(String binaryName, JavaFileObject source, ByteArrayOutputStream bytes) {}

    /** @param destination takes the classes, when JShell asks for them to be compiled */
    FinishedTask(
            Context context,
            List<? extends CompilationUnitTree> units,
            List<ClassFile> classes,
            JavaFileManager destination) {
        super(withoutTask(context));
        this.units = units;
        this.classes = classes;
        this.destination = destination;
    }

    /** A context takes only one task. */
    private static Context withoutTask(Context context) {
        context.put(JavacTask.class, (JavacTask) null);
        return context;
    }

    boolean hasCompiled(Iterable<? extends JavaFileObject> sources) {
        return textsOf(sources)
                .equals(textsOf(
                        units.stream().map(CompilationUnitTree::getSourceFile).toList()));
    }

    private static Map<URI, String> textsOf(Iterable<? extends JavaFileObject> sources) {
        Map<URI, String> texts = new HashMap<>();
        try {
            for (JavaFileObject source : sources) {
                texts.put(source.toUri(), source.getCharContent(true).toString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return texts;
    }

    @Override
    public void addTaskListener(TaskListener listener) {}

    @Override
    public Iterable<? extends CompilationUnitTree> parse() {
        return units;
    }

    @Override
    public Iterable<? extends Element> analyze() {
        return List.of();
    }

    @Override
    public Boolean call() {
        for (ClassFile type : classes) {
            try (OutputStream out = destination
                    .getJavaFileForOutput(
                            StandardLocation.CLASS_OUTPUT, type.binaryName(), JavaFileObject.Kind.CLASS, type.source())
                    .openOutputStream()) {
                type.bytes().writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return true;
    }
}
