/**
 * Grades submissions against a master's tests, and writes the sheet and the pages. {@link litmus.internal.grade.Grading}
 * is the way in.
 *
 * <ol>
 *   <li>{@code MasterTests} takes the tests and their helpers from the master, and {@code SubmissionCode} takes the plain
 *       code from a student's notebook. Both give {@code GradingStep}s, and run nothing.
 *   <li>{@code SubmissionRun} evaluates the student's steps and then the master's, in a sandbox.
 *   <li>{@code Grader} turns the verdicts into {@code Marks} for the teacher and {@code Feedback} for the student, which
 *       {@code GradesFolder} saves.
 * </ol>
 */
@NullMarked
package litmus.internal.grade;

import org.jspecify.annotations.NullMarked;
