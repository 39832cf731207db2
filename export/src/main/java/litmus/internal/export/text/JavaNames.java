package litmus.internal.export.text;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** Makes identifiers of any text, each different from the others and from those that were taken to begin with. */
public final class JavaNames {
    private static final int MAX_WORDS = 10;
    private static final int MAX_LETTERS = 30;

    private final Set<String> taken;

    public JavaNames(Set<String> taken) {
        this.taken = new HashSet<>(taken);
    }

    /** {@code 01 - café.ipynb} gives {@code Cafe}. */
    public static String ofFile(String name) {
        String base = name.replaceFirst("^.*/", "").replaceFirst("\\.[^.]*$", "");
        return capitalised(camel(base.replaceFirst("^[\\d\\W_]+(?=[A-Za-z])", ""), "notebook"));
    }

    /** For the packages of notebooks. It has taken those that a class path already has, or that a class loader forbids. */
    public static JavaNames packages() {
        return new JavaNames(Set.of("java", "javax", "jdk", "sun", "litmus", "org", "com", "junit"));
    }

    /** A package of the notebook's own, taken from {@code packages}. */
    public static String ofPackage(String file, JavaNames packages) {
        return packages.take(ofFile(file).toLowerCase(Locale.ROOT), "");
    }

    /** In camel case and ASCII, after {@code prefix} if it would not start with a letter. */
    public static String camel(String text, String prefix) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKD).replaceAll("\\p{M}|['’]", "");
        List<String> words = Arrays.stream(plain.split("[^A-Za-z0-9]+"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.substring(0, Math.min(word.length(), MAX_LETTERS)))
                .map(word -> word.equals(word.toUpperCase(Locale.ROOT)) ? word.toLowerCase(Locale.ROOT) : word)
                .limit(MAX_WORDS)
                .toList();
        String joined = words.stream().map(JavaNames::capitalised).collect(Collectors.joining());
        return joined.matches("[A-Z].*")
                ? Character.toLowerCase(joined.charAt(0)) + joined.substring(1)
                : prefix + joined;
    }

    public static String capitalised(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    /** The name itself if it is free, or else with the suffix, and then with a number. */
    public String take(String name, String suffix) {
        String free = name;
        for (int number = 1; SourceVersion.isKeyword(free) || !taken.add(free); number++) {
            free = name + suffix + (number == 1 && !suffix.isEmpty() ? "" : number + (suffix.isEmpty() ? 1 : 0));
        }
        return free;
    }
}
