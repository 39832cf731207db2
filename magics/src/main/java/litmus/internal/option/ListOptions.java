package litmus.internal.option;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import litmus.internal.reporter.TestListing;
import litmus.internal.select.Selection;
import litmus.result.TestInfo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that list tests in place of running them. */
public final class ListOptions {
    @Option(
            names = {"-l", "--list-tests"},
            description = "List the tests, hidden ones too unless a filter is given.")
    private boolean tests;

    @Option(names = "--list-tags", description = "List the tags.")
    private boolean tags;

    @Option(names = "--list-tests-with-tag", paramLabel = "TAG", description = "List the tests with this tag.")
    private @Nullable String tag;

    @Option(names = "--list-reporters", description = "List the reporters.")
    private boolean reporters;

    @Option(names = "--dry-run", description = "List the tests that would run.")
    private boolean dryRun;

    public boolean listsTests() {
        return tests || tags || tag != null || dryRun;
    }

    public boolean listsReporters() {
        return reporters;
    }

    /** The tests to list, given those that a run would select. */
    public Predicate<TestInfo> listed(Selection selection) {
        if (tag != null) {
            return selection.filters(List.of(tag.startsWith("[") ? tag : "[" + tag.replace(",", "\\,") + "]"));
        }
        return selection.isDefault() && !dryRun ? test -> true : selection;
    }

    public String text(TestListing listing, String reporter) throws IOException {
        return tags ? listing.tags() : listing.tests(reporter);
    }
}
