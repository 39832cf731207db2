package litmus.internal.worker;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads a project and its libraries for one run of its own tests, so that all their static fields start afresh. */
final class ProjectTestLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final ProjectClassPath project;
    private final Substitutes substitutes;

    /** @param testLibraries has JUnit and its kin, which stay loaded */
    ProjectTestLoader(
            ProjectClassPath project, Substitutes substitutes, List<String> classPath, ClassLoader testLibraries)
            throws IOException {
        super(new URL[0], testLibraries);
        this.project = project;
        this.substitutes = substitutes;
        setDefaultAssertionStatus(true);
        for (String entry : classPath) {
            addURL(Path.of(entry).toUri().toURL());
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Request.ProjectClass own = project.find(name);
        if (own == null) {
            return super.findClass(name);
        }
        byte[] bytes = substitutes.classFile(name, own);
        return defineClass(name, bytes, 0, bytes.length, project.domainOf(own));
    }

    /** In a build the project comes first on the class path. */
    @Override
    public @Nullable URL getResource(String path) {
        URL own = findResource(path);
        return own != null ? own : super.getResource(path);
    }
}
