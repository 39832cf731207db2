package litmus.assignment;

import java.util.regex.Pattern;
import litmus.session.MagicCall;

/** Tells the magics that put libraries on the class path. */
public final class Dependencies {
    private static final Pattern NAMES =
            Pattern.compile("(?i)%(maven|mavenRepo|addMaven\\w+|%?loadFromPOM|jars|classpath)");

    private Dependencies() {}

    public static boolean addsLibraries(MagicCall call) {
        return NAMES.matcher(call.name()).matches();
    }
}
