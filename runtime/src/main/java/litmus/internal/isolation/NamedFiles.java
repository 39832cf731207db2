package litmus.internal.isolation;

import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Tells which files a command of the master's gives to its programs. In {@code java Sum in.txt | diff - sum.txt}, only
 * {@code in.txt} is given, since {@code java} could read the other as well as {@code diff}.
 */
final class NamedFiles {
    /** Just before each sign that leads to another program. Quotes do not count, as the text may go to another shell. */
    private static final Pattern NEXT_PROGRAM = Pattern.compile("(?=[|;()`\\n]|(?<![<>])&)");

    private static final Pattern RUNS_JAVA =
            Pattern.compile("[|;(`\\s&]*(do\\s+|then\\s+|timeout\\s+\\S+\\s+)*java\\s");

    private NamedFiles() {}

    static boolean isGiven(Path file, String command) {
        Pattern name = Pattern.compile("(?<![\\w.-]|\\w/)" + Pattern.quote(file.toString()) + "(?![\\w./-])");
        String[] programs = NEXT_PROGRAM.split(command.strip().replace("\\\n", " "));
        for (int at = 0; at < programs.length; at++) {
            boolean isSource = at == 0 && (programs.length == 1 || programs[1].matches("(?s)\\|.+"));
            if ((isSource || RUNS_JAVA.matcher(programs[at]).lookingAt())
                    && name.matcher(programs[at]).find()) {
                return true;
            }
        }
        return false;
    }
}
