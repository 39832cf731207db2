package litmus.internal.notebook;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What follows the opening of a Markdown fence, by Jupytext's conventions: {@code java tags=["slow"] .noeval}. */
record FenceInfo(String language, String options) {
    /** What an HTML comment that starts with a line of {@code java} counts as. */
    static final FenceInfo HIDDEN = new FenceInfo("java", "<!--");

    private static final String MYST_CELL = "code-cell";
    private static final Pattern PARTS = Pattern.compile("\\{?\\s*\\.?([^\\s,{}]*)(.*)", Pattern.DOTALL);
    /** As a list in brackets or, in YAML, as a line for each. */
    private static final Pattern TAGS = Pattern.compile("\\btags\"?\\s*[=:]\\s*(?:\\[([^]]*)]|((?:\\s*- .*)+))");

    private static final Pattern TAG = Pattern.compile("[^\\s,\"'-][^\\s,\"']*");
    private static final Pattern INACTIVE =
            Pattern.compile("(?i)(^|[\\s{])\\.noeval\\b|\\bactive(=\"|-)(?![\\w,.-]*ipynb)");
    private static final Pattern COMPILE_ONLY = Pattern.compile("(?i)[\\s,{.]compile-only\\b");
    private static final Pattern FLAG = Pattern.compile("(?<=\\s)--[a-z-]+");
    private static final Pattern MAGIC_ARGUMENTS = Pattern.compile("\\bmagic_args=\"((?:[^\"\\\\]|\\\\.)*+)\"");

    static FenceInfo of(String info) {
        Matcher parts = PARTS.matcher(info);
        return parts.matches()
                ? new FenceInfo(parts.group(1).toLowerCase(Locale.ROOT), parts.group(2))
                : new FenceInfo("", "");
    }

    /** Whether it is a cell in a file that has no header of Jupytext's. */
    boolean isCell() {
        return (language.equals("java") || isTspec() || isMyst()) && isActive();
    }

    boolean isActive() {
        return !INACTIVE.matcher(options).find();
    }

    boolean isTspec() {
        return language.equals("tspec");
    }

    boolean isOutput() {
        return language.equals("output");
    }

    boolean isCompileOnly() {
        return (language.equals("java") || isMyst())
                && COMPILE_ONLY.matcher(options).find();
    }

    boolean isShell() {
        return language.equals("bash") || language.equals("sh");
    }

    boolean isMyst() {
        return language.equals(MYST_CELL);
    }

    /** The language that a MyST cell names for highlighting, as in <code>{code-cell} java</code>. */
    Optional<String> mystLanguage() {
        return Optional.of(
                        options.lines().findFirst().orElse("").replace("}", "").strip())
                .filter(name -> isMyst() && !name.isEmpty());
    }

    /** The line that a fence of anything but plain Java stands for, such as {@code %%tspec --keep}. */
    String magicLine() {
        if (isCompileOnly()) {
            return NotebookCell.COMPILE_ONLY;
        }
        Matcher arguments = MAGIC_ARGUMENTS.matcher(options);
        return "%%" + language
                + (arguments.find()
                        ? " " + arguments.group(1).replaceAll("\\\\(.)", "$1")
                        : FLAG.matcher(options)
                                .results()
                                .map(flag -> " " + flag.group())
                                .collect(joining()));
    }

    /** A code cell with this source and the tags among the options. */
    ObjectNode toCell(String source) {
        ObjectNode cell = Ipynb.codeCell(source);
        Matcher list = TAGS.matcher(options);
        if (list.find()) {
            TAG.matcher(requireNonNullElse(list.group(1), list.group(2)))
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .forEach(tag -> cell.withObjectProperty("metadata")
                            .withArrayProperty("tags")
                            .add(tag));
        }
        return cell;
    }
}
