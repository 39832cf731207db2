package litmus.internal.project;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A project of a Gradle build. */
record GradleBuild(Path module, Path root, List<Path> buildFiles) implements BuildTool {
    private static final List<String> SCRIPTS = List.of("build.gradle", "build.gradle.kts");
    private static final List<String> SETTINGS = List.of("settings.gradle", "settings.gradle.kts");
    /** A relative path in quotes, such as that of an included build or of a script that is applied. */
    private static final Pattern PATH = Pattern.compile("[\"'](?:\\$\\{?\\w+}?/)?((?:\\.\\./)*\\.?\\w[\\w./-]*)[\"']");

    static boolean isIn(Path folder) {
        return hasAny(folder, SCRIPTS) || hasAny(folder, SETTINGS);
    }

    /** Whether a folder with no script of its own is a project of a build above it. */
    static boolean includes(Path folder) throws IOException {
        for (Path settings : filesNamed(rootOf(folder), SETTINGS)) {
            if (Pattern.compile("[\"':]" + Pattern.quote(String.valueOf(folder.getFileName())) + "[\"']")
                    .matcher(textOf(settings))
                    .find()) {
                return true;
            }
        }
        return false;
    }

    static GradleBuild of(Path module) throws IOException {
        Path root = rootOf(module);
        Set<Path> files = new LinkedHashSet<>(filesNamed(root, SETTINGS));
        files.addAll(filesNamed(root, SCRIPTS));
        files.addAll(filesNamed(module, SCRIPTS));
        for (Path script : List.copyOf(files)) {
            for (Matcher named = PATH.matcher(textOf(script)); named.find(); ) {
                Path path = script.resolveSibling(named.group(1)).normalize();
                // A script may read such a file only if it is there.
                boolean isRead = named.group(1).matches(".*\\.(properties|env)")
                        || (Files.isRegularFile(path) && !named.group(1).endsWith(".java"));
                if (isRead || (!path.startsWith(root) && isIn(path))) {
                    files.add(path);
                }
            }
        }
        files.addAll(filesNamed(root, List.of("gradle.properties", "gradle", "buildSrc", "gradlew", "gradlew.bat")));
        return new GradleBuild(module, root, List.copyOf(files));
    }

    private static Path rootOf(Path module) {
        return ProjectFinder.upwards(module)
                .filter(folder -> hasAny(folder, SETTINGS))
                .findFirst()
                .orElse(module);
    }

    private static boolean hasAny(Path folder, List<String> names) {
        return filesNamed(folder, names).stream().anyMatch(Files::isRegularFile);
    }

    private static List<Path> filesNamed(Path folder, List<String> names) {
        return names.stream().map(folder::resolve).toList();
    }

    private static String textOf(Path script) throws IOException {
        return Files.isRegularFile(script) ? new String(Files.readAllBytes(script), StandardCharsets.UTF_8) : "";
    }

    @Override
    public String name() {
        return "Gradle";
    }

    @Override
    public String program() {
        return "gradle";
    }

    @Override
    public boolean isOutput(Path folder) {
        return folder.endsWith("build")
                && (isIn(folder.resolveSibling("")) || Files.isDirectory(folder.resolveSibling("src")));
    }

    @Override
    public String probeVersion() throws IOException {
        return String.valueOf(Arrays.hashCode(probe()));
    }

    private static byte[] probe() throws IOException {
        try (InputStream script = Objects.requireNonNull(GradleBuild.class.getResourceAsStream("probe.gradle"))) {
            return script.readAllBytes();
        }
    }

    @Override
    public List<String> prepare(ProjectCopy copy, Path answer, Map<String, String> environment) throws IOException {
        // The user's own JDK comes first, as an older Gradle does not run on a newer one.
        environment.putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
        if (!hasAny(root, SETTINGS)) {
            // Gradle would otherwise take its settings from a folder above the cache.
            Files.createFile(copy.of(root).resolve(SETTINGS.get(0)));
        }
        Path script = Files.write(answer.resolveSibling("probe.gradle"), probe());
        return List.of(
                "--no-daemon",
                "--quiet",
                "--console=plain",
                "--no-scan",
                "--no-parallel",
                "--no-configure-on-demand",
                "-Dorg.gradle.configuration-cache=false",
                "-Dorg.gradle.unsafe.configuration-cache=false",
                "-Dorg.gradle.unsafe.isolated-projects=false",
                "-Dorg.gradle.vfs.watch=false",
                "--warning-mode=none",
                "--init-script",
                script.toString(),
                "-Pkotlin.compiler.execution.strategy=in-process",
                "-Plitmus.module=" + copy.of(module),
                "-Plitmus.answer=" + answer,
                ":litmusProbe");
    }

    @Override
    public List<String> reasonsIn(List<String> output) {
        return output.stream()
                .dropWhile(line -> !line.matches("\\* (Where|What went wrong):"))
                .takeWhile(line -> !line.equals("* Try:"))
                .filter(line -> !line.startsWith("* "))
                .toList();
    }
}
