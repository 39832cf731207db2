package litmus.internal.headless;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import litmus.internal.session.Session;
import litmus.internal.session.TestPlan;
import litmus.result.TestInfo;

/** The tests that a session in deferred mode has not run yet. Each runs once, at the end of its chapter. */
final class PostponedTests {
    private final TestPlan plan;
    private final Set<TestInfo> done = new HashSet<>();

    PostponedTests(TestPlan plan) {
        this.plan = plan;
    }

    static PostponedTests none() {
        return new PostponedTests(TestPlan.of(test -> false));
    }

    /**
     * Whether the test is selected and has not run. The session uses this as its selection too, for a chapter that ends
     * in the middle of a cell.
     */
    boolean isPending(TestInfo test) {
        return plan.selection().test(test) && !done.contains(test);
    }

    void run(Session session) {
        List<TestInfo> tests = session.tests();
        if (tests.stream().anyMatch(this::isPending)) {
            session.run(new TestPlan(this::isPending, plan.order(), plan.parallel(), plan.timeout()));
            done.addAll(tests);
        }
    }
}
