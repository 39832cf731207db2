package litmus.internal.remote;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import litmus.internal.export.input.JarBuilder;
import litmus.internal.file.Folders;

/**
 * The one jar that a project needs for the JUnit bridge. A class path sees only classes of Litmus's own in it. The jars
 * that the bridge's JVM runs on lie whole inside, where their libraries cannot meet the project's.
 */
public final class BridgeJar {
    private static final String LIBRARIES = "META-INF/litmus";
    /** The modules whose classes the bridge uses in the build's JVM. */
    private static final Pattern CLIENT = Pattern.compile("litmus-(runtime|engine|formats|runner)\\.jar");

    /** They are large, and the bridge typesets nothing. */
    private static final Set<String> ONLY_FOR_PAGES = Set.of("katex.jar", "rhino.jar");

    private BridgeJar() {}

    /** Of the jars in an installation's {@code lib} folder. */
    public static byte[] pack(Path lib) throws IOException {
        Map<String, byte[]> contents = new TreeMap<>();
        for (Path jar : Folders.children(lib)) {
            String name = String.valueOf(jar.getFileName());
            if (name.endsWith(".jar") && !ONLY_FOR_PAGES.contains(name)) {
                contents.put(LIBRARIES + "/" + name, Files.readAllBytes(jar));
            }
            if (CLIENT.matcher(name).matches()) {
                contents.putAll(JarBuilder.contentsOf(List.of(jar)));
            }
        }
        contents.keySet().removeIf(name -> !name.startsWith("litmus/") && !name.startsWith(LIBRARIES));
        return JarBuilder.zip(contents);
    }

    public static boolean isOne(Path entry) {
        try (ZipFile jar = new ZipFile(entry.toFile())) {
            return jar.getEntry(LIBRARIES + "/litmus-runner.jar") != null;
        } catch (IOException noJar) {
            return false;
        }
    }

    /** Copies the jars inside it to a folder, and returns them. */
    public static List<Path> unpack(Path bridge, Path folder) throws IOException {
        List<Path> jars = new ArrayList<>();
        try (FileSystem jar = FileSystems.newFileSystem(bridge)) {
            for (Path inner : Folders.children(jar.getPath(LIBRARIES))) {
                jars.add(Files.copy(inner, folder.resolve(String.valueOf(inner.getFileName()))));
            }
        }
        Collections.sort(jars);
        return jars;
    }
}
