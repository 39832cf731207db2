package litmus.internal.export.input;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.session.SessionOptions;

/** The session's options for javac and for the JVM, without the Java release, which the POM states itself. */
public record BuildFlags(List<String> compiler, List<String> jvm) {
    private static final Pattern SECRET = Pattern.compile(
            "(?is)(-[DA][^=]*(?:passw|pwd|secret|token|credential|(?:api|access|private)[._-]?key)[^=]*)=.*");

    public static BuildFlags of(SessionOptions options) {
        List<String> compiler = new ArrayList<>();
        List<String> given = options.compilerOptions();
        for (int at = 0; at < given.size(); at++) {
            if (given.get(at).matches("--?(source|target|release)")) {
                at++;
            } else if (!given.get(at).matches("--(source|target|release)=.*")) {
                compiler.add(given.get(at));
            }
        }
        return new BuildFlags(compiler, options.jvmOptions());
    }

    /** Without the options that seem to hold a secret, for a file that others will read. */
    public BuildFlags withoutSecrets() {
        Predicate<String> isPlain = SECRET.asMatchPredicate().negate();
        return new BuildFlags(
                compiler.stream().filter(isPlain).toList(),
                jvm.stream().filter(isPlain).toList());
    }

    /** The names of those options, as in {@code -Ddb.password}. */
    List<String> secrets() {
        return Stream.concat(compiler.stream(), jvm.stream())
                .map(SECRET::matcher)
                .filter(Matcher::matches)
                .map(option -> option.group(1))
                .toList();
    }

    public boolean usesPreview() {
        return compiler.contains("--enable-preview");
    }
}
