package litmus.internal.select;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import litmus.result.TestInfo;

/**
 * The tests to run. Each step narrows it, and throws {@link IllegalArgumentException}, with a message for the user,
 * if its argument is malformed. A hidden test is selected only when a filter, glob or pattern names it.
 */
public final class Selection implements Predicate<TestInfo> {
    /** Every test that is not hidden. */
    public static final Selection DEFAULT = new Selection(test -> FilterMatch.ALLOWED);

    private static final String POSIX_CLASS =
            "\\[:(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit):]";

    private final Function<TestInfo, FilterMatch> rule;

    private Selection(Function<TestInfo, FilterMatch> rule) {
        this.rule = rule;
    }

    /** snitch's filters, all of which must match. */
    public Selection filters(List<String> filters) {
        Selection selection = this;
        for (String filter : filters) {
            if (!filter.isEmpty()) {
                selection = selection.narrowed(new SnitchFilter(filter)::match);
            }
        }
        return selection;
    }

    /** exotic's globs over names, any of which may match. No globs leave the selection as it is. */
    public Selection globs(List<String> globs) {
        List<Wildcard> patterns = globs.stream().map(Wildcard::glob).toList();
        return globs.isEmpty() ? this : naming(test -> patterns.stream().anyMatch(glob -> glob.matches(test.name())));
    }

    /** ctest's pattern, found anywhere in the name. POSIX classes such as {@code [[:digit:]]} work. */
    public Selection regex(String regex) {
        String translated = Pattern.compile(POSIX_CLASS)
                .matcher(regex)
                .replaceAll(posix -> "\\\\p{" + javaClassName(posix.group(1)) + "}");
        try {
            Pattern pattern = Pattern.compile(translated);
            return naming(test -> pattern.matcher(test.name()).find());
        } catch (PatternSyntaxException malformed) {
            throw new IllegalArgumentException(
                    "Malformed regular expression \"" + regex + "\": " + malformed.getDescription()
                            + ". Write it as in \"^sort.*(list|map)$\", with a backslash before a plain ( [ * or +.",
                    malformed);
        }
    }

    /** ctest's threshold: tests of a lower level are left out. */
    public Selection minLevel(int level) {
        return narrowed(test -> FilterMatch.of(test.tags().level() < level, true));
    }

    /** Only these tests, hidden or not. */
    public Selection naming(Predicate<TestInfo> named) {
        return narrowed(test -> FilterMatch.of(named.test(test), false));
    }

    /** Whether nothing has narrowed it. */
    public boolean isDefault() {
        return rule.equals(DEFAULT.rule);
    }

    @Override
    public boolean test(TestInfo test) {
        FilterMatch match = rule.apply(test);
        return test.tags().hidden() ? match == FilterMatch.NAMED : match != FilterMatch.EXCLUDED;
    }

    private Selection narrowed(Function<TestInfo, FilterMatch> more) {
        return new Selection(test -> rule.apply(test).and(more.apply(test)));
    }

    private static String javaClassName(String posix) {
        return posix.equals("xdigit") ? "XDigit" : Character.toUpperCase(posix.charAt(0)) + posix.substring(1);
    }
}
