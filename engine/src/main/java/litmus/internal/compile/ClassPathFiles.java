package litmus.internal.compile;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager.Location;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** The JDK's file manager with remembered listings, so that a long class path is searched once and not per snippet. */
public final class ClassPathFiles extends ForwardingJavaFileManager<StandardJavaFileManager>
        implements StandardJavaFileManager {

    private final Map<String, List<JavaFileObject>> listings = new HashMap<>();
    private final IdentityHashMap<JavaFileObject, String> binaryNames = new IdentityHashMap<>();
    private volatile ClassLoader plugins;

    public ClassPathFiles(StandardJavaFileManager files, ClassLoader plugins, List<Path> classPath) {
        super(files);
        this.plugins = plugins;
        try {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            // Or javac would compile any source file that it finds on the class path.
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void setPlugins(ClassLoader ofNextSession) {
        plugins = ofNextSession;
    }

    @Override
    public ClassLoader getClassLoader(Location location) {
        return plugins;
    }

    @Override
    public synchronized Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        if (location != StandardLocation.CLASS_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        String key = packageName + kinds + recurse;
        List<JavaFileObject> listing = listings.get(key);
        if (listing == null) {
            listing = new ArrayList<>();
            for (JavaFileObject file : super.list(location, packageName, kinds, recurse)) {
                listing.add(file);
                binaryNames.put(file, super.inferBinaryName(location, file));
            }
            listings.put(key, listing);
        }
        return listing;
    }

    @Override
    public synchronized String inferBinaryName(Location location, JavaFileObject file) {
        String known = binaryNames.get(file);
        return known != null ? known : super.inferBinaryName(location, file);
    }

    /** JShell adds to the class path through this option. */
    @Override
    public synchronized boolean handleOption(String option, Iterator<String> arguments) {
        if (option.equals("-classpath") || option.equals("--class-path")) {
            listings.clear();
            binaryNames.clear();
        }
        return super.handleOption(option, arguments);
    }

    @Override
    public Iterable<? extends JavaFileObject> getJavaFileObjectsFromFiles(Iterable<? extends File> files) {
        return fileManager.getJavaFileObjectsFromFiles(files);
    }

    @Override
    public Iterable<? extends JavaFileObject> getJavaFileObjects(File... files) {
        return fileManager.getJavaFileObjects(files);
    }

    @Override
    public Iterable<? extends JavaFileObject> getJavaFileObjects(String... names) {
        return fileManager.getJavaFileObjects(names);
    }

    @Override
    public Iterable<? extends JavaFileObject> getJavaFileObjectsFromStrings(Iterable<String> names) {
        return fileManager.getJavaFileObjectsFromStrings(names);
    }

    @Override
    public synchronized void setLocation(Location location, Iterable<? extends File> files) throws IOException {
        listings.clear();
        binaryNames.clear();
        fileManager.setLocation(location, files);
    }

    @Override
    public Iterable<? extends File> getLocation(Location location) {
        return fileManager.getLocation(location);
    }

    @Override
    public Iterable<? extends Path> getLocationAsPaths(Location location) {
        return fileManager.getLocationAsPaths(location);
    }

    @Override
    public Path asPath(FileObject file) {
        return fileManager.asPath(file);
    }
}
