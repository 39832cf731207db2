package litmus.internal.install;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Objects;

/** The package that this JVM was started from: a folder with {@code bin} and {@code lib}. */
public final class Installation {
    private Installation() {}

    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    /** The jar with the main class. Its manifest names the others, which lie beside it. */
    public static Path mainJar() {
        try {
            return Path.of(Installation.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Path home() {
        return mainJar().resolve("../..").normalize();
    }
}
