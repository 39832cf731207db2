package litmus.notebook;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What follows the opening of a Markdown fence, by Jupytext's conventions: {@code java tags=["slow"] .noeval}. */
record FenceInfo(String language, String options) {
    private static final Pattern PARTS = Pattern.compile("\\{?\\s*\\.?([^\\s,{}]*)(.*)", Pattern.DOTALL);
    private static final Pattern TAGS = Pattern.compile("\\btags\"?\\s*[=:]\\s*\\[([^]]*)]");
    private static final Pattern TAG = Pattern.compile("[^\\s,\"']+");
    private static final Pattern INACTIVE =
            Pattern.compile("(?i)(^|[\\s{])\\.noeval\\b|\\bactive(=\"|-)(?![\\w,.-]*ipynb)");
    private static final Pattern FLAG = Pattern.compile("(?<=\\s)--[a-z-]+");

    static FenceInfo of(String info) {
        Matcher parts = PARTS.matcher(info);
        return parts.matches()
                ? new FenceInfo(parts.group(1).toLowerCase(Locale.ROOT), parts.group(2))
                : new FenceInfo("", "");
    }

    boolean isCell() {
        return (language.equals("java") || isTspec())
                && !INACTIVE.matcher(options).find();
    }

    boolean isTspec() {
        return language.equals("tspec");
    }

    /** The line that a {@code tspec} fence stands for, with flags such as {@code --keep}. */
    String magicLine() {
        return FLAG.matcher(options).results().map(flag -> " " + flag.group()).collect(joining("", "%%tspec", ""));
    }

    List<String> tags() {
        Matcher list = TAGS.matcher(options);
        return list.find()
                ? TAG.matcher(list.group(1))
                        .results()
                        .map(MatchResult::group)
                        .distinct()
                        .toList()
                : List.of();
    }
}
