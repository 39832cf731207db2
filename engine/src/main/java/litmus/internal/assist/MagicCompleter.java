package litmus.internal.assist;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import litmus.internal.session.Completions;
import litmus.internal.session.Magic;

/** Completes a magic's name, or its last word as a file, a variable or a help topic. */
final class MagicCompleter {
    private MagicCompleter() {}

    /** The line ends at {@code cursor}. */
    static Completions complete(String line, int cursor, List<Magic> magics, Supplier<Stream<String>> variables) {
        String word = line.substring(line.lastIndexOf(' ') + 1);
        Stream<String> magicNames = magics.stream().flatMap(magic -> magic.names().stream());
        Stream<String> candidates;
        if (word.equals(line)) {
            candidates = magicNames;
        } else if (line.startsWith("help ", 1)) {
            candidates = Stream.concat(
                    magicNames.flatMap(name -> Stream.of(name, name.replaceFirst("^[%/]+", ""))),
                    TestLanguage.names().stream());
        } else if (line.startsWith("%draw ")) {
            candidates = Stream.concat(variables.get(), Stream.of("--strings").filter(option -> !word.isEmpty()));
        } else {
            candidates = files(word.substring(0, word.lastIndexOf('/') + 1));
        }
        List<String> choices = candidates
                .filter(name -> name.startsWith(word))
                .distinct()
                .sorted()
                .toList();
        return new Completions(choices, cursor - word.length(), cursor);
    }

    private static Stream<String> files(String folder) {
        File[] files = new File(folder.isEmpty() ? "." : folder).listFiles(file -> !file.isHidden());
        return Stream.ofNullable(files)
                .flatMap(Arrays::stream)
                .map(file -> folder + file.getName() + (file.isDirectory() ? "/" : ""));
    }
}
