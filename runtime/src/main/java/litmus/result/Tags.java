package litmus.result;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A test's tags, without their brackets. {@code [.slow]} stands as both {@code .} and {@code slow}. */
public record Tags(List<String> names) {
    public static final Tags NONE = new Tags(List.of());

    private static final Pattern TAG = Pattern.compile("\\s*\\[([^\\[\\]]+)]\\s*");
    private static final Pattern SPECIAL = Pattern.compile(
            "!(mayfail|shouldfail|once|serial|lock=.+|mutate=[\\p{javaJavaIdentifierPart}.]+|trials=[1-9]\\d{0,8}|level=-?\\d{1,9}|(timeout|points)=\\d{1,9}(\\.\\d+)?)");

    public Tags {
        names = List.copyOf(new LinkedHashSet<>(names));
    }

    /**
     * Reads {@code [one][two]}.
     *
     * @throws IllegalArgumentException with a message for the user, if a tag is malformed or unknown
     */
    public static Tags parse(String text) {
        if (text.isBlank()) {
            return NONE;
        }
        List<String> names = new ArrayList<>();
        Matcher tag = TAG.matcher(text);
        for (int at = 0; at < text.length(); at = tag.end()) {
            if (!tag.region(at, text.length()).lookingAt()) {
                throw new IllegalArgumentException(
                        "Malformed tags \"" + text + "\". Put each tag in square brackets, as in \"[fast][math]\".");
            }
            String name = tag.group(1);
            if (name.startsWith("!") && !SPECIAL.matcher(name).matches()) {
                throw new IllegalArgumentException("Unknown tag [" + name + "]. The tags that start with ! are"
                        + " [!mayfail], [!shouldfail], [!once], [!serial], [!lock=NAME], [!level=5],"
                        + " [!timeout=SECONDS], [!trials=100], [!points=2] and [!mutate=NAME].");
            }
            if (name.startsWith(".") && name.length() > 1) {
                names.add(".");
                name = name.substring(1);
            }
            names.add(name);
        }
        return new Tags(names);
    }

    public Tags plus(Tags more) {
        return new Tags(Stream.concat(names.stream(), more.names.stream()).toList());
    }

    public boolean has(String name) {
        return names.contains(name);
    }

    public boolean hidden() {
        return has(".");
    }

    public int level() {
        return last("!level=").map(Integer::parseInt).orElse(0);
    }

    public double points() {
        return last("!points=").map(Double::parseDouble).orElse(1.0);
    }

    /** How many cases each property of the test runs. */
    public int trials() {
        return last("!trials=").map(Integer::parseInt).orElse(100);
    }

    /** The test's own time limit; zero means none. */
    public Optional<Duration> timeout() {
        return last("!timeout=")
                .map(seconds -> Duration.ofMillis((long) Math.ceil(Double.parseDouble(seconds) * 1000)));
    }

    /** The method or class by whose mutants grading judges this test, if a student writes it. */
    public Optional<String> mutated() {
        return last("!mutate=");
    }

    public List<String> locks() {
        return values("!lock=");
    }

    private Optional<String> last(String prefix) {
        List<String> values = values(prefix);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
    }

    private List<String> values(String prefix) {
        List<String> values = new ArrayList<>();
        for (String name : names) {
            if (name.startsWith(prefix)) {
                values.add(name.substring(prefix.length()));
            }
        }
        return values;
    }

    @Override
    public String toString() {
        return names.isEmpty() ? "" : "[" + String.join("][", names) + "]";
    }
}
