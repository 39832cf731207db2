package litmus.internal.assignment;

import java.util.regex.Pattern;
import litmus.internal.session.MagicCall;

/** Recognizes the magics that put libraries on the class path. */
public final class LibraryMagics {
    private static final Pattern NAMES =
            Pattern.compile("(?i)%(maven|mavenRepo|addMaven\\w+|%?loadFromPOM|jars|classpath)");

    private LibraryMagics() {}

    public static boolean addsLibraries(MagicCall call) {
        return NAMES.matcher(call.name()).matches();
    }
}
