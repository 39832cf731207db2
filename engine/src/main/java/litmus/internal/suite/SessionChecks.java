package litmus.internal.suite;

import com.sun.source.tree.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.code.CheckFinder;
import litmus.internal.definition.Definitions;
import litmus.internal.replay.NotebookState;
import litmus.internal.result.LineRange;
import litmus.internal.run.CheckingCode;
import litmus.internal.session.Definition;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.TestBlock;
import litmus.internal.source.Token;

/** Gives a {@link CheckFinder} the code of a session. */
record SessionChecks(TestRegistry registry, Definitions definitions, NotebookState state) {
    boolean hasRunCode() {
        return registry.all().stream().anyMatch(test -> test.hasRun)
                || state.plainSteps().exist();
    }

    /** Parses all of the code, so call it seldom. */
    CheckingCode find() {
        Map<Part, List<Tree>> parsed = new HashMap<>();
        CheckFinder finder = new CheckFinder(name -> definitions.partsNamed(name).stream()
                .flatMap(part -> parse(part, parsed).stream())
                .toList());
        Stream<Part> declarations = definitions.describe().stream()
                .map(Definition::name)
                .distinct()
                .flatMap(name -> definitions.partsNamed(name).stream());
        Stream.concat(declarations, state.plainSteps().parts())
                .forEach(part -> finder.add(parse(part, parsed), linesOf(part), List.of()));
        for (TestEntry test : registry.all()) {
            for (TestCode code : test.codes()) {
                TestBlock block = code.block;
                List<Tree> body = block.form() == TestBlock.Form.JUNIT ? parse(block.part(), parsed) : bodyOf(block);
                finder.add(body, linesOf(block.part()), List.of(test.info.name()));
            }
        }
        return finder.result();
    }

    private static List<Tree> parse(Part part, Map<Part, List<Tree>> parsed) {
        return parsed.computeIfAbsent(part, key -> SyntaxTree.of(part).roots());
    }

    private static List<Tree> bodyOf(TestBlock block) {
        List<Token> body = block.body();
        return body.isEmpty()
                ? List.of()
                : SyntaxTree.ofStatements(
                                block.part().source(),
                                body.get(0).start(),
                                body.get(body.size() - 1).end())
                        .roots();
    }

    private static LineRange linesOf(Part part) {
        return LineRange.between(
                part.location(), part.source().locate(part.last().start()));
    }
}
