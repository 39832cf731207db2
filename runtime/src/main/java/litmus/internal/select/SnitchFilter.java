package litmus.internal.select;

import java.util.ArrayList;
import java.util.List;
import litmus.result.TestInfo;

/** One of snitch's filters: alternatives between commas, each a name or a row of tags, negated by {@code ~}. */
final class SnitchFilter {
    private record Term(Wildcard pattern, boolean isTag, boolean negated) {
        FilterMatch match(TestInfo test) {
            boolean matches =
                    isTag ? test.tags().names().stream().anyMatch(pattern::matches) : pattern.matches(test.name());
            return FilterMatch.of(matches, negated);
        }
    }

    private final String text;
    private final List<List<Term>> alternatives = new ArrayList<>();

    SnitchFilter(String text) {
        this.text = text;
        for (int start = 0; start <= text.length(); ) {
            int end = find(text, ',', start);
            alternatives.add(terms(text.substring(start, end)));
            start = end + 1;
        }
    }

    FilterMatch match(TestInfo test) {
        FilterMatch any = FilterMatch.EXCLUDED;
        for (List<Term> terms : alternatives) {
            FilterMatch all = FilterMatch.ALLOWED;
            for (Term term : terms) {
                all = all.and(term.match(test));
            }
            any = any.or(all);
        }
        return any;
    }

    private List<Term> terms(String alternative) {
        if (startsTag(alternative.strip())) {
            return tags(alternative.strip());
        }
        boolean negated = alternative.startsWith("~");
        String name = alternative.substring(negated ? 1 : 0);
        if (name.isEmpty()) {
            throw malformed("a name is missing. Write alternatives as in \"sort*,~*slowly\", and a comma as \\,");
        }
        return List.of(new Term(Wildcard.stars(name), false, negated));
    }

    private List<Term> tags(String row) {
        List<Term> terms = new ArrayList<>();
        for (String rest = row; !rest.isEmpty(); ) {
            int end = find(rest, ']', 0);
            int start = rest.indexOf('[') + 1;
            if (!startsTag(rest) || end == rest.length() || end == start || find(rest, '[', start) < end) {
                throw malformed(
                        "write tags as in \"[fast]~[math]\", and a name that starts with a bracket as \"\\[a*\"");
            }
            String tag = rest.substring(start, end);
            boolean negated = rest.startsWith("~");
            if (tag.startsWith(".") && tag.length() > 1) {
                // A test declared with [.slow] has the tags [.] and [slow].
                tag = tag.substring(1);
                if (!negated) {
                    terms.add(new Term(Wildcard.stars("."), true, false));
                }
            }
            terms.add(new Term(Wildcard.stars(tag), true, negated));
            rest = rest.substring(end + 1).stripLeading();
        }
        return terms;
    }

    private static boolean startsTag(String text) {
        return text.startsWith("[") || text.startsWith("~[");
    }

    /** The first {@code wanted} that no backslash escapes, or the length. */
    private int find(String within, char wanted, int from) {
        int at = from;
        while (at < within.length() && within.charAt(at) != wanted) {
            at += within.charAt(at) == '\\' ? 2 : 1;
        }
        if (at > within.length()) {
            throw malformed("it ends in a backslash. Write \\\\ to match one");
        }
        return at;
    }

    private IllegalArgumentException malformed(String advice) {
        return new IllegalArgumentException("Malformed filter \"" + text + "\": " + advice + ".");
    }
}
