package litmus.internal.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/**
 * The facts that a build tool gave about one thing, such as a source set. Each is a list, with an item on each line.
 *
 * @param prefix what the keys of its facts start with
 */
record BuildFacts(Properties answer, String prefix) {
    List<String> list(String fact) {
        return answer.getProperty(prefix + fact, "")
                .lines()
                .filter(item -> !item.isEmpty())
                .toList();
    }

    String text(String fact) {
        return answer.getProperty(prefix + fact, "");
    }

    boolean is(String fact) {
        return text(fact).equals("true");
    }

    List<Path> paths(String fact) {
        return list(fact).stream()
                .map(path -> Path.of(path).normalize())
                .distinct()
                .toList();
    }

    /** The things whose keys the fact lists. */
    List<BuildFacts> parts(String fact) {
        return list(fact).stream().map(key -> new BuildFacts(answer, key + ".")).toList();
    }
}
