package litmus.internal.build;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import litmus.internal.link.ProjectLinker;
import litmus.internal.link.UserCode;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.ClassPasses;

/** The classes of a project as a worker needs them. */
public final class LinkedProject {
    private final ClassPasses passes;
    private final MethodNumbers numbers = new MethodNumbers();
    private final Map<String, Request.ProjectClass> classes = new ConcurrentHashMap<>();
    private volatile List<String> folders = List.of();

    public LinkedProject(ClassPasses passes) {
        this.passes = passes;
    }

    public ClassPasses passes() {
        return passes;
    }

    public MethodNumbers numbers() {
        return numbers;
    }

    public List<String> folders() {
        return folders;
    }

    /** Takes in a change, and returns what brings a running worker up to date. */
    public Request.SetProject follow(ProjectChange change, ProjectBuild build) {
        List<String> now = build.folders().stream().map(Path::toString).toList();
        Map<String, Path> homes = build.foldersOfClasses();
        Map<String, Request.ProjectClass> changed = new HashMap<>();
        for (ClassFacts type :
                now.equals(folders) ? change.classes() : change.after().classes()) {
            passes.add(originOf(type, change.after()));
            changed.put(
                    type.binaryName(),
                    new Request.ProjectClass(
                            requireNonNull(homes.get(type.binaryName())).toString(),
                            ProjectLinker.link(type.bytes, numbers::of)));
        }
        List<String> removed =
                change.removedClasses().stream().map(ClassFacts::binaryName).toList();
        removed.forEach(classes::remove);
        removed.forEach(passes::remove);
        classes.putAll(changed);
        folders = now;
        return new Request.SetProject(folders, changed, removed);
    }

    /** What a new worker needs. */
    public Request.SetProject whole() {
        return new Request.SetProject(folders, Map.copyOf(classes), List.of());
    }

    private UserCode originOf(ClassFacts type, ProjectGraph graph) {
        String name = type.binaryName();
        return new UserCode(
                name,
                UserCode.Kind.PROJECT,
                graph.fileOf(type.name),
                Map.of(name, type.bytes),
                line -> line,
                rewritten -> new Request.Classes(
                        Map.of(name, ProjectLinker.link(requireNonNull(rewritten.get(name)), numbers::of)), Map.of()));
    }
}
