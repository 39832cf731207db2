package litmus.internal.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import litmus.internal.definition.RecompiledDefinitions;
import litmus.internal.link.Recompilable;
import litmus.internal.mutant.Mutant;
import litmus.internal.mutate.MutatedCode;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Session;
import litmus.result.Location;

/** Finds the mutants of a session's code. This runs none of it. */
public final class SessionMutants {
    private SessionMutants() {}

    /**
     * From top to bottom. A few may not compile by themselves, as when the call that is removed was the only one to throw
     * what a {@code catch} takes.
     *
     * @param names of methods, classes, members, packages or files; none stand for all the code under test
     * @param asked the place to name if a name means nothing, which is a {@link CellFailure}
     */
    public static List<Mutant> list(Session session, List<String> names, Location asked) {
        Engine engine = (Engine) session;
        List<Mutant> mutants = new ArrayList<>();
        engine.cancellation()
                .withoutInterrupts(() ->
                        mutants.addAll(compile(engine, names, asked).mutants().values()));
        mutants.sort(Comparator.comparing((Mutant mutant) -> mutant.location().sourceName())
                .thenComparingInt(Mutant::offset));
        return mutants;
    }

    /** None if there is no method or class of this name. */
    public static List<Mutant> of(Session session, String name) {
        try {
            return list(session, List.of(name), Location.UNKNOWN);
        } catch (CellFailure noSuchName) {
            return List.of();
        }
    }

    static MutatedCode compile(Engine engine, List<String> names, Location asked) {
        Workspace workspace = engine.workspace();
        List<Recompilable> code = new ArrayList<>();
        code.add(new RecompiledDefinitions(
                workspace.compiler(), workspace.definitions().graph()));
        code.add(workspace.state().recompilableInitializers(workspace.compiler(), workspace.definitions()));
        engine.project().ifOpen().ifPresent(open -> code.addAll(open.build().recompilable()));
        try {
            try {
                return MutatedCode.of(
                        code,
                        names,
                        piece -> !names.isEmpty() || piece.isFile() || !isPartOfTests(piece, workspace),
                        asked);
            } finally {
                for (Recompilable each : code) {
                    each.close();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isPartOfTests(Recompilable.Piece piece, Workspace workspace) {
        return workspace.coverage().isTestCell(piece.text().source())
                || workspace.suite().tests().stream()
                        .anyMatch(test -> test.registeredMethod().equals(Optional.of(piece.name())));
    }
}
