package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The classes and resources of the session's project, which all loaders share. Each loader defines the classes anew. */
final class ProjectClassPath {
    private final Map<String, Request.ProjectClass> classes = new ConcurrentHashMap<>();
    private final Map<String, ProtectionDomain> domains = new ConcurrentHashMap<>();
    private final Set<String> resourcesSought = ConcurrentHashMap.newKeySet();
    private volatile @Nullable URLClassLoader folders;

    void set(Request.SetProject project) throws IOException {
        project.removed().forEach(classes::remove);
        classes.putAll(project.classes());
        List<URL> urls = new ArrayList<>();
        for (String folder : project.folders()) {
            URL url = Path.of(folder).toUri().toURL();
            urls.add(url);
            domains.put(folder, new ProtectionDomain(new CodeSource(url, (CodeSigner[]) null), null));
        }
        folders = new URLClassLoader(urls.toArray(URL[]::new), null);
    }

    boolean hasPackage(String name) {
        return classes.keySet().stream()
                .anyMatch(type -> LoadedNames.packageIn(type).equals(name));
    }

    boolean isEmpty() {
        return classes.isEmpty();
    }

    Request.@Nullable ProjectClass find(String name) {
        return classes.get(name);
    }

    /** Tells libraries which folder a class is from, as a build's class loader would. */
    ProtectionDomain domainOf(Request.ProjectClass type) {
        return requireNonNull(domains.get(type.folder()));
    }

    /** The project's resources at this path, and then the others. */
    Enumeration<URL> resources(String path, Enumeration<URL> others) throws IOException {
        URLClassLoader own = folders;
        if (own == null) {
            return others;
        }
        resourcesSought.add(path);
        List<URL> all = Collections.list(own.findResources(path));
        all.addAll(Collections.list(others));
        return Collections.enumeration(all);
    }

    @Nullable
    URL resource(String path) {
        URLClassLoader own = folders;
        if (own == null) {
            return null;
        }
        resourcesSought.add(path);
        return own.findResource(path);
    }

    /** Whether code has looked for one of these files or folders, or for a folder that holds one. */
    boolean wasAnySought(List<String> paths) {
        return resourcesSought.stream()
                .anyMatch(
                        sought -> paths.stream().anyMatch(path -> path.startsWith(sought) || sought.startsWith(path)));
    }
}
