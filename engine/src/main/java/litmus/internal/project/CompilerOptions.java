package litmus.internal.project;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps those of a build's options for javac that change what a class is. Linters and warnings are left to the build. */
final class CompilerOptions {
    private static final Pattern LEVEL = Pattern.compile("--release|--?source|--?target");
    private static final Pattern WITH_VALUE = Pattern.compile("-processor|--add-(exports|modules)");
    private static final Pattern ALONE = Pattern.compile("-parameters|--enable-preview|-A.+");
    /** Newer JDKs compile for nothing older. */
    private static final int OLDEST_LEVEL = 8;

    private CompilerOptions() {}

    static List<String> usable(List<String> given, Path module, BuildTool tool) {
        Deque<String> words = new ArrayDeque<>();
        given.forEach(word -> words.addAll(word.startsWith("--") ? List.of(word.split("[= ]", 2)) : List.of(word)));
        Map<String, String> levels = new LinkedHashMap<>();
        List<String> options = new ArrayList<>();
        while (!words.isEmpty()) {
            String word = words.pop();
            if (ALONE.matcher(word).matches()) {
                options.add(word);
            } else if (WITH_VALUE.matcher(word).matches() && !words.isEmpty()) {
                options.addAll(List.of(word, words.pop()));
            } else if (LEVEL.matcher(word).matches() && !words.isEmpty()) {
                levels.put(word.replaceFirst("^--(?!release)", "-"), level(words.pop(), module, tool));
            }
        }
        if (levels.containsKey("--release")) {
            levels.keySet().retainAll(Set.of("--release"));
        }
        List<String> all = new ArrayList<>();
        levels.forEach((option, level) -> all.addAll(List.of(option, level)));
        all.addAll(options);
        return all;
    }

    /** A plain number, as in 8 for 1.8. */
    private static String level(String written, Path module, BuildTool tool) {
        String number = written.replaceFirst("^1\\.", "");
        int own = Runtime.version().feature();
        if (!number.matches("\\d{1,3}") || Integer.parseInt(number) > own) {
            throw new ProjectFault(
                    module + " is written in Java " + written + ", and Litmus is running on JDK " + own
                            + ". Set JAVA_HOME to a JDK that has that version, and start Litmus again.",
                    tool.buildFiles());
        }
        return String.valueOf(Math.max(OLDEST_LEVEL, Integer.parseInt(number)));
    }
}
