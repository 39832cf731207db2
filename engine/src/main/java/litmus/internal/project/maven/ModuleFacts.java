package litmus.internal.project.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.resolution.DependencyRequest;

/** Adds a module's two source sets to the answer. */
record ModuleFacts(MavenSession session, MavenProject project, RepositorySystem resolver, Properties answer) {
    private static final List<String> USUAL_TESTS = List.of("Test*", "*Test", "*Tests", "*TestCase");
    /** From this JDK on, javac looks for processors on the class path only if it is told to. */
    private static final int NO_IMPLICIT_PROCESSORS = 23;

    static String testSetOf(MavenProject project) {
        return project.getGroupId() + "." + project.getArtifactId() + ":test";
    }

    /** Returns the names of the sets. */
    List<String> describe(boolean isCompiled) throws DependencyResolutionRequiredException, RepositoryException {
        project.setArtifactFilter(artifact -> true);
        String main = project.getGroupId() + "." + project.getArtifactId() + ":main";
        String test = testSetOf(project);
        Build build = project.getBuild();
        put(main, "sources", project.getCompileSourceRoots());
        put(main, "classPath", project.getCompileClasspathElements());
        put(main, "isCompiled", List.of(String.valueOf(isCompiled)));
        describeSet(main, false, build.getOutputDirectory(), project.getResources());
        put(test, "sources", project.getTestCompileSourceRoots());
        put(test, "classPath", project.getTestClasspathElements());
        describeSet(test, true, build.getTestOutputDirectory(), project.getTestResources());
        describeTests(test);
        return List.of(main, test);
    }

    private void describeSet(String set, boolean isTest, String output, List<Resource> resources)
            throws RepositoryException {
        put(set, "name", List.of(project.getArtifactId() + (isTest ? ":test" : ":main")));
        put(set, "module", List.of(project.getBasedir().getPath()));
        put(set, "outputs", List.of(output));
        put(set, "builtResources", List.of(output));
        List<String> folders = new ArrayList<>();
        for (Resource resource : resources) {
            String folder = set + ".resources." + folders.size();
            folders.add(folder);
            put(
                    folder,
                    "path",
                    List.of(project.getBasedir()
                            .toPath()
                            .resolve(resource.getDirectory())
                            .toString()));
            put(folder, "includes", resource.getIncludes());
            put(folder, "excludes", resource.getExcludes());
            put(folder, "target", Stream.ofNullable(resource.getTargetPath()).toList());
            put(folder, "isFiltered", List.of(String.valueOf(resource.isFiltering())));
        }
        put(set, "resources", folders);

        PluginSettings compiler = PluginSettings.ofCompiler(session, project, isTest);
        put(
                set,
                "encoding",
                List.of(either(
                        compiler.text("encoding", "encoding"), compiler.text("", "project.build.sourceEncoding"))));
        put(set, "includes", compiler.list(isTest ? "testIncludes" : "includes"));
        put(set, "excludes", compiler.list(isTest ? "testExcludes" : "excludes"));
        List<String> options = options(compiler, isTest);
        put(set, "options", options);
        boolean isAsked = options.stream().anyMatch(option -> option.matches("-proc(:full|:only|essor)"));
        if (!compiler.processors().isEmpty()) {
            put(set, "processorPath", resolve(compiler.processors()));
        } else if (isAsked || Runtime.version().feature() < NO_IMPLICIT_PROCESSORS) {
            put(set, "processorPath", List.of(answer.getProperty(set + ".classPath")));
        }
    }

    private static List<String> options(PluginSettings compiler, boolean isTest) {
        List<String> options = new ArrayList<>();
        String release = level(compiler, "Release", isTest);
        if (release.isEmpty()) {
            String source = either(level(compiler, "Source", isTest), "8");
            options.addAll(List.of("-source", source, "-target", either(level(compiler, "Target", isTest), source)));
        } else {
            options.addAll(List.of("--release", release));
        }
        if (Boolean.parseBoolean(compiler.text("parameters", "maven.compiler.parameters"))) {
            options.add("-parameters");
        }
        if (Boolean.parseBoolean(compiler.text("enablePreview", "maven.compiler.enablePreview"))) {
            options.add("--enable-preview");
        }
        String processing = compiler.text("proc", "maven.compiler.proc");
        if (!processing.isEmpty()) {
            options.add("-proc:" + processing);
        }
        if (!compiler.list("annotationProcessors").isEmpty()) {
            options.addAll(List.of("-processor", String.join(",", compiler.list("annotationProcessors"))));
        }
        options.addAll(compiler.list("compilerArgs"));
        options.addAll(List.of(
                either(isTest ? compiler.text("testCompilerArgument", "") : "", compiler.text("compilerArgument", ""))
                        .split("\\s+")));
        return options;
    }

    /** A setting such as {@code release}, for which the tests may have their own, {@code testRelease}. */
    private static String level(PluginSettings compiler, String name, boolean isTest) {
        String usual = name.toLowerCase(Locale.ROOT);
        return either(
                isTest ? compiler.text("test" + name, "maven.compiler.test" + name) : "",
                compiler.text(usual, "maven.compiler." + usual));
    }

    private List<String> resolve(List<Dependency> processors) throws RepositoryException {
        CollectRequest request = new CollectRequest().setRepositories(project.getRemoteProjectRepositories());
        for (Dependency processor : processors) {
            for (Dependency managed : project.getDependencyManagement() == null
                    ? List.<Dependency>of()
                    : project.getDependencyManagement().getDependencies()) {
                if (processor.getVersion().isEmpty()
                        && managed.getGroupId().equals(processor.getGroupId())
                        && managed.getArtifactId().equals(processor.getArtifactId())) {
                    processor.setVersion(managed.getVersion());
                }
            }
            request.addDependency(RepositoryUtils.toDependency(
                    processor, session.getRepositorySession().getArtifactTypeRegistry()));
        }
        return resolver
                .resolveDependencies(session.getRepositorySession(), new DependencyRequest(request, null))
                .getArtifactResults()
                .stream()
                .map(result -> result.getArtifact().getFile().getPath())
                .toList();
    }

    private void describeTests(String set) throws DependencyResolutionRequiredException {
        PluginSettings surefire = PluginSettings.of(session, project, "maven-surefire-plugin", "test");
        List<String> classPath = new ArrayList<>(project.getTestClasspathElements());
        surefire.list("additionalClasspathElements")
                .forEach(entry -> classPath.add(
                        project.getBasedir().toPath().resolve(entry).toString()));
        put(set, "runtimePath", classPath);
        List<String> includes = patternsIn(surefire.list("includes"));
        List<String> excludes = patternsIn(surefire.list("excludes"));
        if (excludes.isEmpty()) {
            excludes.add("*$*");
        }
        boolean namesNone = includes.isEmpty();
        includes.stream()
                .filter(pattern -> pattern.startsWith("!"))
                .forEach(pattern -> excludes.add(pattern.substring(1)));
        includes.removeIf(pattern -> pattern.startsWith("!"));
        put(set, "testIncludes", classPatterns(namesNone ? USUAL_TESTS : includes));
        put(set, "testExcludes", classPatterns(excludes));
        List<String> properties = new ArrayList<>(List.of("basedir=" + project.getBasedir()));
        List<String> options = Pattern.compile("(?:[^\\s\"]|\"[^\"]*\")+")
                .matcher(surefire.text("argLine", "argLine"))
                .results()
                .map(option -> option.group().replace("\"", ""))
                .toList();
        put(set, "jvmOptions", options);
        put(set, "includedTags", List.of(surefire.text("groups", "groups").split("\\s*,\\s*")));
        put(
                set,
                "excludedTags",
                List.of(surefire.text("excludedGroups", "excludedGroups").split("\\s*,\\s*")));
        options.stream()
                .filter(option -> option.startsWith("-D"))
                .forEach(option -> properties.add(option.substring(2)));
        surefire.map("systemPropertyVariables").forEach((name, value) -> properties.add(name + "=" + value));
        put(set, "systemProperties", properties);
    }

    private static List<String> patternsIn(List<String> lines) {
        return lines.stream()
                .flatMap(line -> Stream.of(line.split("\\s*,\\s*")))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<String> classPatterns(List<String> patterns) {
        return patterns.stream()
                .map(pattern -> pattern.startsWith("%regex[") ? pattern : classPattern(pattern))
                .toList();
    }

    /** Surefire takes a pattern for any folder, with or without an extension, and with dots for slashes. */
    private static String classPattern(String pattern) {
        String path = "**/" + pattern.replaceFirst("\\.(java|class|\\*)$", "").replace('.', '/');
        return path.endsWith("**") ? path : path + ".class";
    }

    private static String either(String preferred, String otherwise) {
        return preferred.isEmpty() ? otherwise : preferred;
    }

    private void put(String owner, String fact, List<String> values) {
        answer.setProperty(owner + "." + fact, String.join("\n", values));
    }
}
