package litmus.internal.assist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The help for checks and blocks. In test-language.txt each has a paragraph: its signatures, then indented text. */
public final class TestLanguage {
    private static final Pattern NAME = Pattern.compile("(?m)(?:^|(?=CTEST_TEST_))(\\w+)\\(");
    private static final Map<String, String> ENTRIES = read();

    private TestLanguage() {}

    public static Optional<String> explain(String name) {
        return Optional.ofNullable(ENTRIES.get(name));
    }

    static Set<String> names() {
        return ENTRIES.keySet();
    }

    private static Map<String, String> read() {
        Map<String, String> entries = new TreeMap<>();
        try (InputStream resource = requireNonNull(TestLanguage.class.getResourceAsStream("test-language.txt"))) {
            for (String paragraph : new String(resource.readAllBytes(), UTF_8).split("\\R\\R")) {
                String text = paragraph.strip().replaceFirst("\n {4}", "\n\n").replace("\n    ", "\n");
                NAME.matcher(paragraph).results().forEach(name -> entries.put(name.group(1), text));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entries;
    }
}
