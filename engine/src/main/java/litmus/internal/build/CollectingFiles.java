package litmus.internal.build;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** Keeps the classes in memory, so that a run which fails halfway changes none. */
final class CollectingFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
    /** The packages that javac has read or written classes of the project in. */
    final Set<String> projectPackages = new HashSet<>();

    private Map<Path, List<ClassFacts>> classes = new HashMap<>();
    private boolean wroteResources;

    CollectingFiles(StandardJavaFileManager files) {
        super(files);
    }

    /** What has been written since the last call. */
    SourceSetCompiler.Output take() {
        SourceSetCompiler.Output output = new SourceSetCompiler.Output(classes, Map.of(), wroteResources);
        classes = new HashMap<>();
        wroteResources = false;
        return output;
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        Iterable<JavaFileObject> found = super.list(location, packageName, kinds, recurse);
        // The project's folders come before the jars.
        if (location == StandardLocation.CLASS_PATH
                && found.iterator().hasNext()
                && "file".equals(found.iterator().next().toUri().getScheme())) {
            projectPackages.add(packageName);
        }
        return found;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, @Nullable FileObject source)
            throws IOException {
        JavaFileObject onDisk = super.getJavaFileForOutput(location, className, kind, null);
        if (kind != JavaFileObject.Kind.CLASS || source == null) {
            return onDisk;
        }
        projectPackages.add(className.substring(0, Math.max(0, className.lastIndexOf('.'))));
        return new ForwardingJavaFileObject<>(onDisk) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        classes.computeIfAbsent(Path.of(source.toUri()), path -> new ArrayList<>())
                                .add(new ClassFacts(toByteArray()));
                    }
                };
            }
        };
    }

    @Override
    public FileObject getFileForOutput(Location location, String packageName, String name, @Nullable FileObject sibling)
            throws IOException {
        wroteResources = true;
        return super.getFileForOutput(location, packageName, name, null);
    }

    @Override
    public boolean isSameFile(FileObject first, FileObject second) {
        return first.toUri().equals(second.toUri());
    }
}
