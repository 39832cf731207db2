package litmus.internal.grade;

import java.util.List;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * What a student may see of their submission's run. Nothing in it comes from a session that held hidden code.
 *
 * @param results one for each item of the rubric
 * @param errors of the student's own cells
 */
record Feedback(List<TestResult> results, List<CellError> errors, List<String> remarks) {}
