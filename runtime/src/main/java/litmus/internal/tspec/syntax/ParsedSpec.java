package litmus.internal.tspec.syntax;

import java.util.List;
import litmus.result.Failure;
import litmus.result.Location;

/**
 * The result of parsing a spec: its tests, or its syntax errors.
 *
 * @param source what the directives' offsets refer to: the file as it would be with LF line ends
 * @param problems in the order of their lines. If there are any, the scenarios must not run.
 * @param countFixes the edits that put wrong and missing counts right
 */
public record ParsedSpec(
        Bytes source,
        LineEnds lineEnds,
        List<Directive> directives,
        List<Scenario> scenarios,
        List<Failure> problems,
        List<ByteEdit> countFixes) {

    public static ParsedSpec of(Bytes saved, Location start) {
        LineEnds lineEnds = LineEnds.of(saved);
        Bytes source = lineEnds.toLf(saved);
        SpecProblems problems = new SpecProblems(start);
        DirectiveLexer lexer = new DirectiveLexer(source, lineEnds, problems);
        List<Directive> directives = lexer.read();
        List<Scenario> scenarios =
                lexer.skippedDirective() ? List.of() : new ScenarioParser(start, problems).parse(directives);
        return new ParsedSpec(source, lineEnds, directives, scenarios, problems.inOrder(), problems.fixes());
    }

    /** The file to save, with the line ends that it had. */
    public Bytes edited(List<ByteEdit> edits) {
        return lineEnds.fromLf(ByteEdit.apply(source, edits));
    }
}
