package litmus.internal.load;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;

/** A {@code .java} file that declares a package, which JShell cannot hold. */
public final class PackagedSource extends SimpleJavaFileObject {
    private static final Pattern PACKAGE =
            Pattern.compile("(?:\\s|//.*|/\\*(?s:.*?)\\*/)*+package\\s+([\\p{L}\\p{N}_$.]+)\\s*;");

    private final Path file;
    private final String text;
    private final String packageName;

    private PackagedSource(Path file, String text, String packageName) {
        super(file.toUri(), Kind.SOURCE);
        this.file = file;
        this.text = text;
        this.packageName = packageName;
    }

    /** Reads the file, or returns empty if it is not a {@code .java} file with a package. */
    public static Optional<PackagedSource> read(Path file) throws UnreadableFile {
        if (!Format.of(file).equals(Optional.of(Format.JAVA))) {
            return Optional.empty();
        }
        String text = TextFile.read(file).replaceFirst("^\uFEFF", "");
        Matcher declaration = PACKAGE.matcher(text);
        return declaration.lookingAt()
                ? Optional.of(new PackagedSource(file, text, declaration.group(1)))
                : Optional.empty();
    }

    /** The top of its source tree, if its folders are named for its package. */
    Optional<Path> root() {
        Path folder = requireNonNull(file.getParent());
        Path packagePath = Path.of("", packageName.split("\\."));
        return folder.endsWith(packagePath)
                ? Optional.of(
                        folder.resolve("../".repeat(packagePath.getNameCount())).normalize())
                : Optional.empty();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }
}
