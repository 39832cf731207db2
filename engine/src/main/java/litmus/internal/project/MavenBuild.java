package litmus.internal.project;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A module of a Maven build. */
record MavenBuild(Path module, Path root, List<Path> buildFiles) implements BuildTool {
    private static final String POM = "pom.xml";
    private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->");
    private static final Pattern MODULE = Pattern.compile("<(?:module|subproject)>\\s*([^<$]+?)\\s*</");
    private static final Pattern PARENT = Pattern.compile("(?s)<parent>(?:.*?<relativePath>\\s*([^<$]*?)\\s*<)?");

    static boolean isIn(Path folder) {
        return Files.isRegularFile(folder.resolve(POM));
    }

    /** The build starts at the highest POM that leads to the module, for its siblings to be a part of it. */
    static MavenBuild of(Path module) throws IOException {
        Path root = module;
        for (Path above = module.getParent(); above != null; above = above.getParent()) {
            if (isIn(above)
                    && withModules(above.resolve(POM), new LinkedHashSet<>()).contains(module.resolve(POM))) {
                root = above;
            }
        }
        Set<Path> files = withModules(root.resolve(POM), new LinkedHashSet<>());
        for (Path pom : List.copyOf(files)) {
            addParents(pom, files);
        }
        Path settings = ProjectFinder.upwards(root)
                .map(folder -> folder.resolve(".mvn"))
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(root.resolve(".mvn"));
        files.addAll(List.of(settings, settings.resolveSibling("mvnw"), settings.resolveSibling("mvnw.cmd")));
        return new MavenBuild(module, root, List.copyOf(files));
    }

    private static Set<Path> withModules(Path pom, Set<Path> found) throws IOException {
        if (found.add(pom)) {
            for (Matcher named = MODULE.matcher(textOf(pom)); named.find(); ) {
                withModules(pomAt(pom, named.group(1)), found);
            }
        }
        return found;
    }

    private static void addParents(Path pom, Set<Path> found) throws IOException {
        Matcher named = PARENT.matcher(textOf(pom));
        if (named.find()) {
            Path parent = pomAt(pom, Objects.requireNonNullElse(named.group(1), ".."));
            if (Files.isRegularFile(parent) && found.add(parent)) {
                addParents(parent, found);
            }
        }
    }

    private static Path pomAt(Path from, String relative) {
        Path named = from.resolveSibling(relative.replace('\\', '/')).normalize();
        return Files.isRegularFile(named) ? named : named.resolve(POM);
    }

    /** A POM that is malformed is for Maven to report, so it is not parsed here. */
    private static String textOf(Path pom) throws IOException {
        return Files.isRegularFile(pom)
                ? COMMENT.matcher(new String(Files.readAllBytes(pom), StandardCharsets.UTF_8))
                        .replaceAll("")
                : "";
    }

    @Override
    public String name() {
        return "Maven";
    }

    @Override
    public String program() {
        return "mvn";
    }

    @Override
    public boolean isOutput(Path folder) {
        return folder.endsWith("target") && Files.exists(folder.resolveSibling(POM));
    }

    @Override
    public String probeVersion() throws IOException {
        return Files.getLastModifiedTime(extension()).toString();
    }

    @Override
    public List<String> prepare(ProjectCopy copy, Path answer, Map<String, String> environment) throws IOException {
        // Profiles are chosen by the JDK, which must be the one that the tests will run on.
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (own, quick) -> quick + " " + own);
        // Maven would otherwise take its settings from a folder above the cache.
        Files.createDirectories(copy.top().resolve(".mvn"));
        return List.of(
                "--batch-mode",
                "--quiet",
                "-Dstyle.color=never",
                "-Dmaven.ext.class.path=" + extension(),
                "-Dmaven.build.cache.enabled=false",
                "-Dscan=false",
                "-Dlitmus.module=" + copy.of(module),
                "-Dlitmus.answer=" + answer,
                "test-compile");
    }

    /** The engine's own jar, which holds {@code MavenProbe}. */
    private static Path extension() throws IOException {
        try {
            return Path.of(MavenBuild.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    @Override
    public List<String> reasonsIn(List<String> output) {
        return output.stream()
                .filter(line -> line.matches("\\[(ERROR|FATAL)].*"))
                .map(line -> line.replaceAll("^(\\[(ERROR|FATAL)] ?)+| *(@ *)?-> \\[Help \\d+]$", ""))
                .takeWhile(line -> !line.startsWith("To see the full stack trace"))
                .toList();
    }
}
