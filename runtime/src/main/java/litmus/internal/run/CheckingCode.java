package litmus.internal.run;

import java.util.List;
import litmus.internal.result.LineRange;

/**
 * Which of the user's code can lead to a check on another thread than its test's.
 *
 * @param sources the names of all the cells and files that were looked at
 * @param lines those of each such test, statement or declaration
 * @param tests the names of the tests among them
 * @param usesTimer whether any of them gives a task to a timer
 */
public record CheckingCode(List<String> sources, List<LineRange> lines, List<String> tests, boolean usesTimer) {}
