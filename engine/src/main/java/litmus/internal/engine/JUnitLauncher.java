package litmus.internal.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Works out what the JUnit on a class path lacks to run its tests: the launcher and an engine, in its own version. */
final class JUnitLauncher {
    /** JUnit 4 knows no platform. This one's engine runs 4.12 and later, and does not warn that it is deprecated. */
    private static final String FOR_JUNIT_4 = "5.14.4";

    private final List<Path> jars;

    private JUnitLauncher(List<Path> classPath) {
        jars = classPath.stream().filter(Files::isRegularFile).toList();
    }

    /** The coordinates to load; none if there is no JUnit, or all of it. */
    static List<String> missingFrom(List<Path> classPath) {
        return new JUnitLauncher(classPath).missing();
    }

    /** Whether any JUnit, or any engine of its platform, is on the class path. */
    static boolean hasPlatform(List<Path> classPath) {
        JUnitLauncher launcher = new JUnitLauncher(classPath);
        return Stream.of(
                        "org/junit/jupiter/api/Test.class",
                        "org/junit/Test.class",
                        "org/junit/platform/engine/TestEngine.class")
                .anyMatch(entry -> launcher.versionOf(entry).isPresent());
    }

    private List<String> missing() {
        Optional<String> jupiter = versionOf("org/junit/jupiter/api/Test.class");
        boolean hasJUnit4 = versionOf("org/junit/Test.class").isPresent();
        List<String> missing = new ArrayList<>();
        Optional<String> platform = versionOf("org/junit/platform/engine/TestEngine.class");
        if (jupiter.isEmpty() && !hasJUnit4 && platform.isEmpty()) {
            return missing;
        }
        String version = jupiter.or(() -> platform.map(own -> own.replaceFirst("^1\\.", "5.")))
                .orElse(FOR_JUNIT_4);
        if (versionOf("org/junit/platform/launcher/Launcher.class").isEmpty()) {
            missing.add("org.junit.platform:junit-platform-launcher:" + version.replaceFirst("^5\\.", "1."));
        }
        if (jupiter.isPresent()
                && versionOf("org/junit/jupiter/engine/JupiterTestEngine.class").isEmpty()) {
            missing.add("org.junit.jupiter:junit-jupiter-engine:" + version);
        }
        if (hasJUnit4
                && versionOf("org/junit/vintage/engine/VintageTestEngine.class").isEmpty()) {
            missing.add("org.junit.vintage:junit-vintage-engine:" + version);
        }
        return missing;
    }

    /** Of the first jar that has this entry. */
    private Optional<String> versionOf(String entry) {
        for (Path path : jars) {
            try (JarFile jar = new JarFile(path.toFile(), false)) {
                if (jar.getEntry(entry) != null) {
                    return Optional.ofNullable(jar.getManifest())
                            .map(Manifest::getMainAttributes)
                            .map(attributes -> attributes.getValue(Attributes.Name.IMPLEMENTATION_VERSION))
                            .or(() -> Optional.of(FOR_JUNIT_4));
                }
            } catch (IOException notAJar) {
                // Then it holds no JUnit.
            }
        }
        return Optional.empty();
    }
}
