package litmus.internal.option;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.select.Order;
import litmus.internal.select.Selection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which tests to run, and how. A malformed value is an {@link IllegalArgumentException} when it is asked for. */
public final class SelectionOptions {
    @Option(
            names = {"-k", "--select"},
            paramLabel = "EXPR",
            description = "Names and tags, as in \"sort*,[fast]~[net]\". Repeated: all must match.")
    private List<String> filters = new ArrayList<>();

    @Option(names = "--filter", paramLabel = "GLOB", description = "Names, with * and ?. Repeated: any may match.")
    private List<String> globs = new ArrayList<>();

    @Option(names = "--regex", paramLabel = "RE", description = "Names in which this pattern is found.")
    private @Nullable String regex;

    @Option(names = "--min-level", paramLabel = "N", description = "Tests of this level or higher.")
    private @Nullable Integer minLevel;

    @Option(names = "--sort", paramLabel = "ORDER", description = "source (the default), name, random or random:SEED.")
    private String sort = "source";

    @Option(names = "--parallel", description = "Each test on its own thread.")
    private boolean parallel;

    @Option(names = "--repeat", paramLabel = "N", description = "Run until a test fails, at most N times.")
    private int repeat = 1;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            converter = TimeLimitParser.class,
            description = "For each test without a [!timeout] tag. The default is 60, and 0 means no limit.")
    private @Nullable Duration timeout;

    /** {@link Selection#DEFAULT} itself if nothing narrows it. */
    public Selection selection(List<String> moreFilters) {
        Selection selection =
                Selection.DEFAULT.filters(filters).filters(moreFilters).globs(globs);
        selection = regex == null ? selection : selection.regex(regex);
        return minLevel == null ? selection : selection.minLevel(minLevel);
    }

    /** For {@code random} without a seed, each call draws another. */
    public Order order() {
        return Order.parse(sort);
    }

    public boolean parallel() {
        return parallel;
    }

    public int repeat() {
        if (repeat < 1) {
            throw new IllegalArgumentException("--repeat needs a number from 1 up, as in --repeat 20.");
        }
        return repeat;
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }
}
