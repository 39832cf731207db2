package litmus.internal.code;

import java.lang.reflect.Member;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.run.Misuse;
import litmus.internal.select.Wildcard;

/** An argument of {@code uses}: the name of a class, a method or a field, or the end of it, in which * is any text. */
public final class NamePattern {
    private final String text;
    private final List<Wildcard> forms;

    public NamePattern(String text) {
        if (!text.matches("[\\p{javaJavaIdentifierPart}*]+(\\.[\\p{javaJavaIdentifierPart}*]+)*")) {
            throw new Misuse("\"" + text + "\" is not a name such as \"java.util.ArrayList\", \"Arrays.sort\" or"
                    + " \"java.util.stream.*\".");
        }
        this.text = text;
        this.forms = List.of(Wildcard.stars(text), Wildcard.stars("*." + text));
    }

    /** Grading puts primes after some of a student's names, which are the same names here. */
    public boolean matches(CodeFacts.Use use) {
        return use.names().stream()
                .map(name -> name.replace("\u02b9", "").replace("\u02ba", ""))
                .anyMatch(name -> forms.stream().anyMatch(form -> form.matches(name)));
    }

    /**
     * A misspelt name would never be used, and so would always pass. A method's name alone, or a library's class in
     * full, may well name something that is absent.
     */
    public void requireKnown(CodeFacts facts) {
        List<String> fixed = Arrays.stream(text.split("\\."))
                .takeWhile(segment -> !segment.contains("*"))
                .toList();
        if (fixed.isEmpty() || facts.uses().stream().anyMatch(this::matches)) {
            return;
        }
        String first = fixed.get(0);
        boolean isKnown = true;
        if (first.equals("java")) {
            isKnown = packages().anyMatch(each -> isIn(each, fixed));
        } else if (first.matches("\\p{Lu}.*\\p{Ll}.*") && !facts.knownTypes().contains(first)) {
            isKnown = packages().filter(each -> each.startsWith("java")).anyMatch(each -> exists(each + ".", fixed));
        }
        if (!isKnown) {
            throw new Misuse("\"" + text + "\" names nothing in the JDK or in your code. Check its spelling, write a"
                    + " library's class with its package, and end a package with .*");
        }
    }

    private static Stream<String> packages() {
        return ModuleLayer.boot().modules().stream().flatMap(module -> module.getPackages().stream());
    }

    private boolean isIn(String packageName, List<String> fixed) {
        String name = String.join(".", fixed);
        if ((packageName + ".").startsWith(name + ".")) {
            return text.contains("*");
        }
        return name.startsWith(packageName + ".")
                && exists(packageName + ".", fixed.subList(packageName.split("\\.").length, fixed.size()));
    }

    /** Whether the prefix and the first segment name a class, and the others its nested classes or a member. */
    private static boolean exists(String prefix, List<String> segments) {
        try {
            Class<?> type = Class.forName(prefix + segments.get(0), false, ClassLoader.getPlatformClassLoader());
            return segments.size() == 1
                    || exists(type.getName() + "$", segments.subList(1, segments.size()))
                    || (segments.size() == 2
                            && Stream.<Member[]>of(type.getMethods(), type.getDeclaredMethods(), type.getFields())
                                    .flatMap(Arrays::stream)
                                    .anyMatch(member -> member.getName().equals(segments.get(1))));
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
