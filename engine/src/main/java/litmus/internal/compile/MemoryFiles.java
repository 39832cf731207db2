package litmus.internal.compile;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileManager.Location;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** Gives javac files that are in memory, and keeps what javac writes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, byte[]> written = new HashMap<>();

    MemoryFiles(JavaFileManager files) {
        super(files);
    }

    static JavaFileObject classFile(String binaryName, byte[] bytes) {
        return new MemoryFile(binaryName, JavaFileObject.Kind.CLASS) {
            @Override
            public InputStream openInputStream() {
                return new ByteArrayInputStream(bytes);
            }
        };
    }

    static JavaFileObject sourceFile(String binaryName, String text) {
        return new MemoryFile(binaryName, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
    }

    Map<String, byte[]> takeWritten() {
        Map<String, byte[]> taken = Map.copyOf(written);
        written.clear();
        return taken;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof MemoryFile memory ? memory.binaryName : super.inferBinaryName(location, file);
    }

    @Override
    public boolean isSameFile(FileObject first, FileObject second) {
        return (first instanceof MemoryFile || second instanceof MemoryFile)
                ? first.equals(second)
                : super.isSameFile(first, second);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return new MemoryFile(className, kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        written.put(className, toByteArray());
                    }
                };
            }
        };
    }

    private static class MemoryFile extends SimpleJavaFileObject {
        private final String binaryName;

        MemoryFile(String binaryName, Kind kind) {
            super(
                    URI.create(
                            "memory:///" + binaryName.replace('.', '/').replaceAll("[^\\w$/]", "_") + kind.extension),
                    kind);
            this.binaryName = binaryName;
        }
    }
}
