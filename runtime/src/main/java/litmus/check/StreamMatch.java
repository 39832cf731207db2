package litmus.check;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import litmus.internal.report.FailureText;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** Watches the predicate of one {@code allMatch}, {@code anyMatch} or {@code noneMatch} for the element that decides it. */
final class StreamMatch {
    private final long site;
    private final String method;
    private final boolean isParallel;
    private final LongAdder undeciding = new LongAdder();
    /** In a parallel stream several elements may decide at once. Any of them is enough. */
    private final AtomicReference<@Nullable Decision> decision = new AtomicReference<>();

    private record Decision(@Nullable Object element, long index, String outcome) {}

    StreamMatch(long site, String method, boolean isParallel) {
        this.site = site;
        this.method = method;
        this.isParallel = isParallel;
    }

    /** The same test, which also tells this what it answers. */
    <T> Predicate<T> watch(Predicate<T> predicate) {
        return element -> judge(element, () -> predicate.test(element));
    }

    IntPredicate watch(IntPredicate predicate) {
        return element -> judge(element, () -> predicate.test(element));
    }

    LongPredicate watch(LongPredicate predicate) {
        return element -> judge(element, () -> predicate.test(element));
    }

    DoublePredicate watch(DoublePredicate predicate) {
        return element -> judge(element, () -> predicate.test(element));
    }

    boolean isDecided() {
        return decision.get() != null;
    }

    /** One sentence. Among several calls, each is named by its source. */
    String describe(String source, boolean isAlone) {
        String call = Site.operand(site, source, "").source();
        String name = isAlone || call.isEmpty() ? method : FailureText.oneLine(call);
        Decision decided = decision.get();
        if (decided != null) {
            return name + ": the element " + Values.show(decided.element())
                    + (isParallel ? "" : ", at index " + decided.index() + ",") + " " + decided.outcome();
        }
        long count = undeciding.sum();
        if (count == 0) {
            return name + ": the stream has no elements";
        } else if (count == 1) {
            return name + ": the only element " + (decidingAnswer() ? "does not match" : "matches");
        }
        return name + ": "
                + (decidingAnswer()
                        ? "none of the " + count + " elements matches"
                        : "all " + count + " elements match");
    }

    private boolean decidingAnswer() {
        return !method.equals("allMatch");
    }

    private boolean judge(@Nullable Object element, BooleanSupplier test) {
        boolean matches;
        try {
            matches = test.getAsBoolean();
        } catch (RuntimeException | Error thrown) {
            decide(element, "made it throw");
            throw thrown;
        }
        if (matches == decidingAnswer()) {
            decide(element, matches ? "matches" : "does not match");
        } else {
            undeciding.increment();
        }
        return matches;
    }

    private void decide(@Nullable Object element, String outcome) {
        decision.compareAndSet(null, new Decision(element, undeciding.sum(), outcome));
    }
}
