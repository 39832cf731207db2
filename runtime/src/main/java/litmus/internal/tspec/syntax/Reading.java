package litmus.internal.tspec.syntax;

import java.util.List;
import litmus.result.Failure;
import litmus.result.Location;

/**
 * What a spec's source says.
 *
 * @param source what the directives' offsets refer to: the file as it would be with LF line ends
 * @param problems in the order of their lines. If there are any, the scenarios must not run.
 * @param countFixes the edits that put wrong and missing counts right
 */
public record Reading(
        Bytes source,
        LineEnds lineEnds,
        List<Directive> directives,
        List<Scenario> scenarios,
        List<Failure> problems,
        List<Edit> countFixes) {

    public static Reading of(Bytes saved, Location start) {
        LineEnds lineEnds = LineEnds.of(saved);
        Bytes source = lineEnds.toLf(saved);
        Problems problems = new Problems(start);
        DirectiveLexer lexer = new DirectiveLexer(source, lineEnds, problems);
        List<Directive> directives = lexer.read();
        List<Scenario> scenarios = lexer.lostDirective() ? List.of() : new Parser(start, problems).parse(directives);
        return new Reading(source, lineEnds, directives, scenarios, problems.inOrder(), problems.fixes());
    }

    /** The file to save, with the line ends that it had. */
    public Bytes edited(List<Edit> edits) {
        return lineEnds.fromLf(Edit.apply(source, edits));
    }
}
