package litmus.internal.export.input;

import java.util.ArrayList;
import java.util.List;
import litmus.session.SessionOptions;

/** The session's options for javac and for the JVM, without the Java release, which the POM states itself. */
public record BuildFlags(List<String> compiler, List<String> jvm) {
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

    public boolean usesPreview() {
        return compiler.contains("--enable-preview");
    }
}
