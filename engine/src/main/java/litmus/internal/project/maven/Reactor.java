package litmus.internal.project.maven;

import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.LocalRepositoryManager;

/** The modules of one run of Maven, and how they need each other. */
record Reactor(MavenSession session) {
    private static final String PROCESSOR_LIST = "META-INF/services/javax.annotation.processing.Processor";

    static boolean hasJava(MavenProject project) {
        return !project.getPackaging().equals("pom");
    }

    /** The module in this folder or, if that only gathers others, those. */
    List<MavenProject> modulesAt(File folder) {
        List<MavenProject> found = new ArrayList<>();
        for (MavenProject project : session.getProjects()) {
            if (project.getBasedir().toPath().normalize().equals(folder.toPath())) {
                found.add(project);
                found.addAll(
                        hasJava(project) || project.getCollectedProjects() == null
                                ? List.of()
                                : project.getCollectedProjects());
            }
        }
        return found.stream().filter(Reactor::hasJava).toList();
    }

    /** These modules, and those that Maven must build for them. */
    Set<MavenProject> neededBy(List<MavenProject> projects) {
        Set<MavenProject> needed = new LinkedHashSet<>();
        Deque<MavenProject> waiting = new ArrayDeque<>(projects);
        while (!waiting.isEmpty()) {
            MavenProject project = waiting.pop();
            if (needed.add(project)) {
                waiting.addAll(session.getProjectDependencyGraph().getUpstreamProjects(project, false));
                waiting.addAll(toolsOf(project));
            }
        }
        return needed;
    }

    /** The modules that Maven must really compile, because they run in the build: plugins and annotation processors. */
    Set<MavenProject> toolsAmong(Set<MavenProject> needed) {
        return neededBy(
                needed.stream().flatMap(project -> toolsOf(project).stream()).toList());
    }

    private List<MavenProject> toolsOf(MavenProject user) {
        Set<String> named = new HashSet<>();
        for (Plugin plugin : user.getBuildPlugins()) {
            named.add(plugin.getKey());
            plugin.getDependencies().forEach(each -> named.add(each.getGroupId() + ":" + each.getArtifactId()));
        }
        for (boolean isTest : List.of(false, true)) {
            PluginSettings.ofCompiler(session, user, isTest)
                    .processors()
                    .forEach(each -> named.add(each.getGroupId() + ":" + each.getArtifactId()));
        }
        List<MavenProject> upstream = session.getProjectDependencyGraph().getUpstreamProjects(user, false);
        return session.getProjects().stream()
                .filter(other -> !other.equals(user))
                .filter(other -> named.contains(other.getGroupId() + ":" + other.getArtifactId())
                        || (upstream.contains(other) && isProcessor(other)))
                .toList();
    }

    private static boolean isProcessor(MavenProject project) {
        return project.getResources().stream()
                .anyMatch(resource -> new File(resource.getDirectory(), PROCESSOR_LIST).isFile());
    }

    /** The files and folders that the answer rests on, as far as the POMs tell. */
    List<String> inputs(Set<MavenProject> tools) {
        Set<String> inputs = new LinkedHashSet<>();
        Stream.of(
                        session.getRequest().getUserSettingsFile(),
                        session.getRequest().getGlobalSettingsFile(),
                        new File(System.getProperty("user.home"), ".mavenrc"))
                .filter(Objects::nonNull)
                .forEach(file -> inputs.add(file.getPath()));
        for (MavenProject project : session.getAllProjects()) {
            for (MavenProject each = project; each != null; each = each.getParent()) {
                inputs.add(pomOf(each).getPath());
                inputs.addAll(filesThatChooseProfiles(each, project.getBasedir()));
            }
        }
        for (MavenProject project : session.getProjects()) {
            inputs.addAll(project.getBuild().getFilters());
            inputs.addAll(BuildSteps.filesNamedIn(project));
            if (tools.contains(project)) {
                inputs.add(project.getBuild().getSourceDirectory());
                project.getResources().forEach(resource -> inputs.addAll(filesOf(resource, project)));
            }
        }
        return List.copyOf(inputs);
    }

    /** A parent that is not in the build has its POM in the local repository. */
    private File pomOf(MavenProject project) {
        LocalRepositoryManager local = session.getRepositorySession().getLocalRepositoryManager();
        return project.getFile() != null
                ? project.getFile()
                : new File(
                        local.getRepository().getBasedir(),
                        local.getPathForLocalArtifact(new DefaultArtifact(
                                project.getGroupId(), project.getArtifactId(), "pom", project.getVersion())));
    }

    /** Without the folders that are there, as every file in them would count. */
    private static List<String> filesThatChooseProfiles(MavenProject declaring, File module) {
        return declaring.getModel().getProfiles().stream()
                .flatMap(profile -> Stream.ofNullable(profile.getActivation()))
                .flatMap(activation -> Stream.ofNullable(activation.getFile()))
                .flatMap(file -> Stream.of(file.getExists(), file.getMissing()))
                .filter(Objects::nonNull)
                .map(name -> name.replaceFirst("^\\$\\{(project\\.)?basedir}[/\\\\]", ""))
                .filter(name -> !name.isEmpty() && !name.contains("${"))
                .map(name -> new File(name).isAbsolute() ? new File(name) : new File(module, name))
                .filter(file -> !file.isDirectory())
                .map(File::getPath)
                .toList();
    }

    /** A resource folder may be the whole module, for the sake of its licence file. */
    private static List<String> filesOf(Resource resource, MavenProject project) {
        return new File(resource.getDirectory()).equals(project.getBasedir())
                ? List.of()
                : List.of(resource.getDirectory());
    }
}
