package litmus.export.program;

import java.io.IOException;
import java.util.List;
import litmus.export.story.Action;
import litmus.export.story.Plot;
import litmus.export.story.Story;
import litmus.export.subject.Libraries;
import litmus.export.subject.Remarks;
import litmus.export.subject.Subject;
import litmus.result.Location;

/**
 * One notebook as Java that is known to compile.
 *
 * @param release the oldest Java that takes it
 * @param notes what to tell the user, a line each
 */
public record Translation(
        Subject subject,
        String packageName,
        Libraries libraries,
        Program program,
        int release,
        long tests,
        List<String> notes) {

    /** Throws a {@code Refusal} if the notebook has no faithful form. */
    public static Translation of(Subject subject, String packageName) throws IOException, InterruptedException {
        Remarks remarks = new Remarks(subject.name());
        Plot plot = new Plot(subject, remarks);
        subject.data().report(remarks);
        // Their values may be secrets, so they stay out of the project.
        subject.options().environment().keySet().stream()
                .sorted()
                .forEach(name -> remarks.note(Location.UNKNOWN, "set " + name + " where mvn test runs."));
        remarks.throwIfRefused();
        Libraries libraries = new Libraries(subject, plot.otherMagics(), remarks);
        try (Javac javac = new Javac(subject)) {
            Story story = plot.story(javac.elements());
            Attempt tidiest = Attempt.tidiest(story, subject, packageName, javac, remarks);
            long tests = story.actions().stream().filter(Action::isReported).count();
            return new Translation(
                    subject, packageName, libraries, tidiest.program(), tidiest.release(), tests, remarks.notes());
        }
    }
}
