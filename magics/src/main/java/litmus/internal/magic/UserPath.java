package litmus.internal.magic;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import litmus.internal.file.UserFiles;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;

/** Paths as they are typed after a magic: relative to the session's folder, with {@code ~} for the home folder. */
public final class UserPath {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private UserPath() {}

    public static Path resolve(String typed, MagicCall call, MagicContext context) {
        try {
            return UserFiles.resolve(context.options().directory(), typed);
        } catch (InvalidPathException e) {
            throw call.failure(typed + " cannot be a path here: " + e.getReason());
        }
    }

    /** What exists under this name or, failing that, matches it as a glob, in sorted order. */
    public static List<Path> matching(String typed, MagicCall call, MagicContext context) throws IOException {
        String pattern = typed.replace(File.separatorChar, '/');
        Matcher wildcard = WILDCARD.matcher(pattern);
        if (!pattern.contains("*") && !pattern.contains("?")) {
            Path literal = resolve(typed, call, context);
            if (Files.exists(literal)) {
                return List.of(literal);
            }
        }
        if (!wildcard.find()) {
            return List.of();
        }
        int firstGlob = pattern.lastIndexOf('/', wildcard.start()) + 1;
        List<Path> found = List.of(resolve(pattern.substring(0, firstGlob), call, context));
        try {
            for (String step : pattern.substring(firstGlob).split("/+")) {
                Set<Path> next = new TreeSet<>();
                for (Path folder : found) {
                    if (Files.isDirectory(folder)) {
                        next.addAll(children(folder, step));
                    }
                }
                found = List.copyOf(next);
            }
        } catch (PatternSyntaxException e) {
            throw call.failure(typed + " is not a valid pattern: " + e.getDescription());
        }
        return found;
    }

    private static List<Path> children(Path folder, String glob) throws IOException {
        List<Path> children = new ArrayList<>();
        if (glob.equals("**")) {
            try (Stream<Path> all = Files.walk(folder)) {
                all.forEach(children::add);
            } catch (UncheckedIOException e) {
                throw new IOException(e.getMessage(), e);
            }
        } else {
            try (DirectoryStream<Path> matches = Files.newDirectoryStream(folder, glob)) {
                matches.forEach(children::add);
            }
        }
        return children;
    }
}
