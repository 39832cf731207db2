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

    /** @param testLibraries has JUnit and its kin, which stay loaded */
    ProjectTestLoader(ProjectClassPath project, List<String> classPath, ClassLoader testLibraries) throws IOException {
        super(new URL[0], testLibraries);
        this.project = project;
        setDefaultAssertionStatus(true);
        for (String entry : classPath) {
            addURL(Path.of(entry).toUri().toURL());
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Request.ProjectClass own = project.find(name);
        return own == null
                ? super.findClass(name)
                : defineClass(name, own.bytes(), 0, own.bytes().length, project.domainOf(own));
    }

    /** In a build the project comes first on the class path. */
    @Override
    public @Nullable URL getResource(String path) {
        URL own = findResource(path);
        return own != null ? own : super.getResource(path);
    }
}
