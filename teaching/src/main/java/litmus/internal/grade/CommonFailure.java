package litmus.internal.grade;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import litmus.result.Status;

/**
 * A cause of failure in a class, for the overview.
 *
 * @param items the indexes in the rubric of the tests that it failed
 * @param submissions the indexes of those that have it
 */
record CommonFailure(String cause, NavigableSet<Integer> items, NavigableSet<Integer> submissions) {
    /** So that one student's troubles cannot fill the table. */
    private static final int MAX_OF_ONE_SUBMISSION = 2;

    /** The commonest first. A submission that could not be read says nothing about the tests. */
    static List<CommonFailure> in(List<Marks> graded) {
        Map<String, CommonFailure> byCause = new LinkedHashMap<>();
        for (int submission = 0; submission < graded.size(); submission++) {
            List<Marks.Verdict> verdicts = graded.get(submission).verdicts();
            for (int item = 0; item < verdicts.size(); item++) {
                Marks.Verdict verdict = verdicts.get(item);
                if (verdict.status() != Status.PASSED && !verdict.cause().equals(Marks.UNREADABLE)) {
                    CommonFailure failure = byCause.computeIfAbsent(
                            verdict.cause(), cause -> new CommonFailure(cause, new TreeSet<>(), new TreeSet<>()));
                    failure.items().add(item);
                    failure.submissions().add(submission);
                }
            }
        }
        int[] ownRows = new int[graded.size()];
        List<CommonFailure> failures = new ArrayList<>();
        for (CommonFailure failure : byCause.values()) {
            if (failure.submissions().size() > 1
                    || ownRows[failure.submissions().first()]++ < MAX_OF_ONE_SUBMISSION) {
                failures.add(failure);
            }
        }
        failures.sort(Comparator.comparingInt(
                        (CommonFailure failure) -> -failure.submissions().size())
                .thenComparingInt(failure -> failure.items().first()));
        return failures;
    }
}
