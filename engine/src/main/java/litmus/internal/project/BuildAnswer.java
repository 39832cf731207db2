package litmus.internal.project;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes a model of what {@code MavenProbe} or {@code probe.gradle} wrote. Its paths lead into the copy, in which only
 * generated files are left. A class path names a source set by one of that set's {@code outputs}.
 */
final class BuildAnswer {
    private final BuildFacts build;
    private final BuildTool tool;
    private final ProjectCopy copy;
    private final BuildInputs inputs;
    private final Map<BuildFacts, SourceSet> sets = new LinkedHashMap<>();
    private final Map<BuildFacts, String> names = new HashMap<>();

    BuildAnswer(Properties answer, BuildTool tool, ProjectCopy copy) {
        this.build = new BuildFacts(answer, "");
        this.tool = tool;
        this.copy = copy;
        this.inputs = new BuildInputs(tool, copy);
    }

    ProjectModel toModel(Path asked) throws IOException {
        List<BuildFacts> opened = build.parts("opened");
        BuildFacts tests = opened.get(0);
        Path directory = opened.size() == 1 ? moduleOf(tests) : asked;
        for (BuildFacts set : build.parts("sets")) {
            String name = set.text("name");
            name = moduleOf(set).equals(directory) && opened.size() == 1 ? name.substring(name.indexOf(':') + 1) : name;
            names.put(set, names.containsValue(name) ? set.prefix() : name);
        }
        addInputs();
        List<Path> runtimePath = opened.stream()
                .flatMap(set -> set.paths("runtimePath").stream())
                .distinct()
                .toList();
        List<BuildFacts> used = new ArrayList<>(setsOn(runtimePath));
        used.removeAll(opened);
        // A module's own classes come before those of its siblings on the class path, and are compiled after them.
        Collections.reverse(used);
        for (BuildFacts set : used) {
            add(set);
        }
        if (opened.size() == 1) {
            add(tests);
        }
        List<SourceSet> ordered = new ArrayList<>(sets.values());
        if (opened.size() > 1) {
            ordered.add(new SourceSet(
                    "test",
                    List.of(),
                    PathPatterns.ALL,
                    List.of(),
                    ordered.stream().map(SourceSet::name).toList(),
                    librariesOn(runtimePath),
                    List.of(),
                    List.of(),
                    StandardCharsets.UTF_8));
        }
        return new ProjectModel(
                directory,
                ordered,
                librariesOn(runtimePath),
                inputs.toList(),
                new PathPatterns(tests.list("testIncludes"), tests.list("testExcludes")),
                tagExpression(tests),
                tests.list("jvmOptions").stream()
                        .filter(option -> !option.matches("-(javaagent|agentlib|agentpath):.*"))
                        .map(copy::withOriginalPaths)
                        .toList(),
                opened.size() == 1 ? systemProperties(tests) : Map.of(),
                opened.size() == 1
                        ? List.of()
                        : opened.stream().map(this::moduleOf).toList());
    }

    private void addInputs() throws IOException {
        for (Path path : tool.buildFiles()) {
            inputs.add(path);
        }
        for (Path path : build.paths("inputs")) {
            // A generator's own jars are not the project's to change.
            if (copy.holds(path) || !path.toString().endsWith(".jar")) {
                inputs.add(copy.originalOf(path));
            }
            inputs.addIfSnapshot(path);
        }
        for (Path folder : build.paths("scriptFolders")) {
            inputs.addOutside(folder, "");
        }
        for (BuildFacts set : build.parts("sets")) {
            for (String fact : List.of("classPath", "processorPath", "runtimePath")) {
                for (Path library : set.paths(fact)) {
                    inputs.addIfSnapshot(library);
                }
            }
        }
    }

    /** Adds the sets that it uses, and then the set itself. */
    private void add(BuildFacts set) throws IOException {
        if (sets.containsKey(set)) {
            return;
        }
        List<BuildFacts> uses = new ArrayList<>(setsOn(set.paths("classPath")));
        uses.remove(set);
        for (BuildFacts used : uses) {
            add(used);
        }
        List<String> options = CompilerOptions.usable(set.list("options"), moduleOf(set), tool);
        // Only the build tool's own classes of a sibling can run as a processor.
        List<Path> processorPath = set.paths("processorPath").stream()
                .filter(entry ->
                        setsOn(List.of(entry)).stream().allMatch(other -> other.is("isCompiled") && !other.equals(set)))
                .map(this::existing)
                .toList();
        sets.put(
                set,
                new SourceSet(
                        nameOf(set),
                        sourcesOf(set),
                        new PathPatterns(set.list("includes"), set.list("excludes")),
                        new BuiltResources(set, copy, inputs).folders(),
                        uses.stream().map(this::nameOf).toList(),
                        librariesOn(set.paths("classPath")),
                        set.list("options").contains("-proc:none") ? List.of() : processorPath,
                        options,
                        encodingOf(set)));
    }

    private Charset encodingOf(BuildFacts set) {
        String name = set.text("encoding");
        try {
            return name.isEmpty() ? StandardCharsets.UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new ProjectFault(
                    "The build of " + moduleOf(set) + " names an unknown encoding, " + name + ".", tool.buildFiles());
        }
    }

    private List<Path> sourcesOf(BuildFacts set) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Path root : set.paths("sources")) {
            Path original = copy.originalOf(root);
            boolean isOutput = copy.isOutput(original);
            if (!isOutput) {
                sources.add(original);
            }
            // Processors run again, so what they wrote for the build tool must not be there twice.
            List<Path> generated =
                    copy.holds(root) && !root.toString().matches(".*generated-(test-)?sources.(test-)?annotations")
                            ? BuiltResources.filesIn(root)
                            : List.of();
            if (!generated.isEmpty()) {
                sources.add(root);
                inputs.addGeneratorInputs(moduleOf(set), followedFolders());
            }
            for (Path file : generated) {
                // The user's own build may write it into the project too, and that one then counts.
                inputs.add(copy.originalOf(file));
            }
        }
        return sources;
    }

    /** The folders in which a change is no reason to ask the build tool again. */
    private Set<Path> followedFolders() {
        Stream<Path> sources = build.parts("sets").stream().flatMap(set -> set.paths("sources").stream());
        Stream<Path> testData = build.parts("sets").stream()
                .filter(set -> set.text("name").endsWith(":test"))
                .flatMap(set -> set.parts("resources").stream())
                .flatMap(folder -> folder.paths("path").stream());
        return Stream.concat(sources, testData).map(copy::originalOf).collect(Collectors.toSet());
    }

    private List<BuildFacts> setsOn(List<Path> classPath) {
        List<BuildFacts> all = build.parts("sets");
        return classPath.stream()
                .flatMap(
                        entry -> all.stream().filter(set -> set.paths("outputs").contains(entry)))
                .distinct()
                .toList();
    }

    private List<Path> librariesOn(List<Path> classPath) {
        Set<Path> outputs = build.parts("sets").stream()
                .flatMap(set -> set.paths("outputs").stream())
                .collect(Collectors.toSet());
        return classPath.stream()
                .filter(entry -> !outputs.contains(entry) && !entry.toString().endsWith(".pom"))
                .map(this::existing)
                .toList();
    }

    /** A jar that the project holds, or else what the build made. */
    private Path existing(Path entry) {
        return copy.wasCopied(copy.originalOf(entry)) ? copy.originalOf(entry) : entry;
    }

    private static String tagExpression(BuildFacts tests) {
        Stream<String> excluded = tests.list("excludedTags").stream().map(tags -> "!(" + tags + ")");
        String included = String.join(" | ", tests.list("includedTags"));
        return Stream.concat(included.isEmpty() ? Stream.empty() : Stream.of("(" + included + ")"), excluded)
                .collect(Collectors.joining(" & "));
    }

    private Map<String, String> systemProperties(BuildFacts tests) {
        Map<String, String> properties = new LinkedHashMap<>();
        for (String entry : tests.list("systemProperties")) {
            String[] parts = entry.split("=", 2);
            properties.put(parts[0], parts.length == 2 ? copy.withOriginalPaths(parts[1]) : "");
        }
        return properties;
    }

    private Path moduleOf(BuildFacts set) {
        return copy.originalOf(set.paths("module").get(0));
    }

    private String nameOf(BuildFacts set) {
        return Objects.requireNonNull(names.get(set));
    }
}
