package litmus.internal.compile;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A javac to which all the members of the cells' and the project's classes are public, and their local classes have top-level
 * names. The JVM would refuse the code that it makes, so that must be linked in another way.
 */
public final class OpenedCompiler implements AutoCloseable {
    private static final WarmJavac.Spares<Javac.Parts> SPARES =
            new WarmJavac.Spares<>(files -> new Javac.Parts(new OpenedFiles(files)));

    private final Compiler settings;
    private final Javac javac;
    private List<Path> classPath;
    private Map<String, byte[]> more = Map.of();

    public OpenedCompiler(Compiler settings) {
        this.settings = settings;
        this.classPath = settings.classPath();
        this.javac = new Javac(settings, wrappers -> sessionFiles(), SPARES);
    }

    /** The unit may also use {@code classes}, which are in the session's package. */
    public Compilation compile(Unit unit, Map<String, byte[]> classes) {
        if (!classPath.equals(settings.classPath())) {
            close();
            classPath = settings.classPath();
        }
        more = classes;
        return javac.process(List.of(unit), true);
    }

    /** The next compilation reads the project's classes again. */
    @Override
    public void close() {
        javac.close();
    }

    private Map<String, JavaFileObject> sessionFiles() {
        Map<String, JavaFileObject> files = settings.classes().all();
        more.forEach(
                (name, bytes) -> files.put(name.substring(name.indexOf('.') + 1), MemoryFiles.classFile(name, bytes)));
        files.replaceAll((name, file) -> new OpenedFile(file));
        return files;
    }

    private static final class OpenedFiles extends ForwardingJavaFileManager<JavaFileManager> {
        OpenedFiles(JavaFileManager files) {
            super(files);
        }

        @Override
        public Iterable<JavaFileObject> list(
                Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            boolean mayBeUsers = location == StandardLocation.CLASS_PATH && !(packageName + ".").startsWith("litmus.");
            List<JavaFileObject> files = new ArrayList<>();
            for (JavaFileObject file : super.list(location, packageName, kinds, recurse)) {
                files.add(mayBeUsers && file.toUri().getScheme().equals("file") ? new OpenedFile(file) : file);
            }
            return files;
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return super.inferBinaryName(location, file instanceof OpenedFile opened ? opened.original : file);
        }
    }

    private static final class OpenedFile extends ForwardingJavaFileObject<JavaFileObject> {
        final JavaFileObject original;

        OpenedFile(JavaFileObject original) {
            super(original);
            this.original = original;
        }

        @Override
        public InputStream openInputStream() throws IOException {
            ClassWriter writer = new ClassWriter(0);
            try (InputStream in = super.openInputStream()) {
                new ClassReader(in).accept(new Opener(writer), ClassReader.SKIP_CODE);
            }
            return new ByteArrayInputStream(writer.toByteArray());
        }
    }

    private static final class Opener extends ClassVisitor {
        Opener(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        private static int opened(int access) {
            return (access & Opcodes.ACC_SYNTHETIC) != 0
                    ? access
                    : (access & ~(Opcodes.ACC_PRIVATE | Opcodes.ACC_PROTECTED)) | Opcodes.ACC_PUBLIC;
        }

        @Override
        public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
            super.visit(version, opened(access), name, signature, parent, interfaces);
        }

        @Override
        public void visitOuterClass(String owner, String name, String descriptor) {}

        @Override
        public void visitInnerClass(String name, @Nullable String outerName, String innerName, int access) {
            if (outerName != null) {
                super.visitInnerClass(name, outerName, innerName, name.startsWith("java/") ? access : opened(access));
            }
        }

        @Override
        public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
            return super.visitField(opened(access), name, descriptor, signature, value);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
            return super.visitMethod(opened(access), name, descriptor, signature, exceptions);
        }
    }
}
