package litmus.export.program;

import java.util.List;
import litmus.export.story.Story;
import litmus.export.subject.Refusal;
import litmus.export.subject.Remarks;
import litmus.export.subject.Subject;
import litmus.result.Location;
import litmus.source.SourceFault;

/** A program in one {@link Style}, and what javac says of it for a release. */
record Attempt(Program program, int release, List<Javac.Fault> errors) {
    /** Gives up tidiness step by step, until the program compiles. */
    static Attempt tidiest(Story story, Subject subject, String packageName, Javac javac, Remarks remarks)
            throws Refusal {
        Attempt attempt;
        try {
            attempt = of(Program.of(story, subject, packageName, Style.TIDY), javac);
        } catch (SourceFault malformed) {
            throw remarks.refusal("a hidden test is malformed. " + malformed.getMessage());
        }
        List<Location> places = attempt.errors.stream().map(Javac.Fault::place).toList();
        Style careful = Style.TIDY.withoutInitializersAt(places::contains);
        for (Style style : List.of(careful, careful.throwingAnything(), Style.PLAIN)) {
            if (!attempt.errors.isEmpty()) {
                attempt = of(Program.of(story, subject, packageName, style), javac);
            }
        }
        attempt.errors.forEach(
                error -> remarks.refuse(error.place(), "this does not compile outside a session: " + error.message()));
        remarks.throwIfRefused();
        return attempt;
    }

    private static Attempt of(Program program, Javac javac) {
        Attempt oldest = forRelease(javac.oldestRelease(), program, javac);
        int newest = Runtime.version().feature();
        return oldest.errors.isEmpty() || oldest.release == newest ? oldest : forRelease(newest, program, javac);
    }

    private static Attempt forRelease(int release, Program program, Javac javac) {
        return new Attempt(program, release, javac.errorsIn(program.files(), release));
    }
}
