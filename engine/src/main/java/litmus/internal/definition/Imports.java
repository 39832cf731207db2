package litmus.internal.definition;

import static litmus.internal.definition.Definitions.requireNoProblems;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.DefaultImports;
import litmus.internal.compile.FallbackImports;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Tokens;

/**
 * Declares imports, and withdraws one when no cell holds it any longer. A definition that needs it then keeps a copy of
 * its own, since it would otherwise stop compiling and take the user's values with it. Its tests are stale.
 */
final class Imports {
    private final Compiler compiler;
    private final DefinitionRegistry registry;
    private final SnippetSynchronizer synchronizer;
    private final DryRunCompiler dryRun;
    /** By the id of each cell, its imports with the serial of the run that last had each. */
    private final Map<Optional<String>, Map<String, Integer>> byCell = new HashMap<>();

    Imports(Compiler compiler, DefinitionRegistry registry, SnippetSynchronizer synchronizer, DryRunCompiler dryRun) {
        this.compiler = compiler;
        this.registry = registry;
        this.synchronizer = synchronizer;
        this.dryRun = dryRun;
    }

    /** What stands between {@code import} and the semicolon. */
    static String textOf(Part part) {
        return Tokens.text(part.bareTokens().subList(1, part.bareTokens().size()))
                .replaceAll(" ?\\. ?", ".");
    }

    void declare(Part part, CellRunId origin) {
        String text = textOf(part);
        if (isOfCellType(text)) {
            return;
        }
        DefinitionRegistry.Import same = registry.imports.get(text);
        if (same != null || DefaultImports.CLASSIC.contains(text) || DefaultImports.YIELDING.contains(text)) {
            registry.imports.put(
                    text, new DefinitionRegistry.Import(text, part, origin, same == null ? null : same.snippet()));
        } else {
            enter(part, text, origin);
        }
        byCell.computeIfAbsent(origin.cellId(), id -> new HashMap<>()).put(text, origin.serial());
    }

    /** Every cell sees the session's types, whatever their packages. */
    private boolean isOfCellType(String text) {
        String name = text.substring(text.lastIndexOf('.') + 1);
        return registry.named(name).stream()
                .anyMatch(each -> each.kind() == Part.Kind.TYPE
                        && text.equals(each.part.source().packageName() + "." + name));
    }

    private void enter(Part part, String text, CellRunId origin) {
        List<LiveDefinition> withCopies = registry.all().stream()
                .filter(each -> !each.keptImports.isEmpty())
                .toList();
        if (!withCopies.isEmpty()
                || registry.imports.values().stream()
                        .anyMatch(old -> !old.isOnDemand() && text.endsWith("." + old.name()))) {
            requireNoProblems(dryRun.ofImport(part));
        }
        if (dryRun.isLocalImport(part)) {
            compiler.packages().keepLocal(text, part.source().packageName());
        }
        compiler.preferToDefaults(text);
        Set<String> supplied =
                withCopies.isEmpty() ? Set.of() : compiler.singleImportsOf(text).keySet();
        for (LiveDefinition declared : withCopies) {
            if (declared.keptImports.keySet().removeAll(supplied)) {
                synchronizer.changes().touched.add(declared.id);
            }
        }
        JavaText java = new JavaText(part.source())
                .add("import " + text + ";", part.last().start());
        List<Problem> problems = synchronizer.enter(part, java, origin).problems();
        if (!problems.isEmpty()) {
            compiler.forgetPreference(text);
            // The session's own javac finds them again, with advice.
            requireNoProblems(dryRun.ofImport(part));
            throw Problem.failure(problems);
        }
    }

    /** Drops the imports of this class, member or package, and says whether there were any. */
    boolean drop(String name) {
        List<DefinitionRegistry.Import> named = registry.imports.values().stream()
                .filter(each -> each.name().equals(name)
                        || each.text().replaceFirst("^static ", "").equals(name))
                .toList();
        named.forEach(this::drop);
        return !named.isEmpty();
    }

    /**
     * Takes imports away from a cell.
     *
     * @param isGone is given the text of each of them, and the serial of the run that last had it
     */
    void release(CellRunId run, BiPredicate<String, Integer> isGone) {
        Map<String, Integer> held = run.cellId().isEmpty() ? Map.of() : byCell.getOrDefault(run.cellId(), Map.of());
        for (Map.Entry<String, Integer> each : Map.copyOf(held).entrySet()) {
            String text = each.getKey();
            if (isGone.test(text, each.getValue())) {
                held.remove(text);
                DefinitionRegistry.Import unheld = registry.imports.get(text);
                if (unheld != null && byCell.values().stream().noneMatch(other -> other.containsKey(text))) {
                    withdraw(unheld, run);
                }
            }
        }
    }

    private void withdraw(DefinitionRegistry.Import unheld, CellRunId run) {
        Map<String, String> lost = new HashMap<>(compiler.singleImportsOf(unheld.text()));
        lost.entrySet().removeIf(single -> isSuppliedWithout(unheld, single.getKey(), single.getValue()));
        for (LiveDefinition declared : registry.all()) {
            // What this very run has declared is to fare as it would in a fresh one.
            for (String word : declared.origin.equals(run)
                    ? Set.<String>of()
                    : declared.part.code().unqualifiedWords()) {
                if (lost.containsKey(word)) {
                    declared.keptImports.put(word, lost.get(word));
                    synchronizer.changes().touched.add(declared.id);
                }
            }
        }
        synchronizer.changes().withdrawnImports.put(unheld.text(), lost.keySet());
        drop(unheld);
    }

    private boolean isSuppliedWithout(DefinitionRegistry.Import unheld, String name, String single) {
        Stream<String> others = Stream.of(
                        List.of("java.lang.*"),
                        DefaultImports.CLASSIC,
                        DefaultImports.YIELDING,
                        FallbackImports.classesNamed(name),
                        registry.imports.keySet().stream()
                                .filter(text -> !text.equals(unheld.text()))
                                .toList())
                .flatMap(List::stream);
        return !registry.named(name).isEmpty()
                || others.anyMatch(text -> text.replace("*", name).equals(single));
    }

    private void drop(DefinitionRegistry.Import dropped) {
        byCell.values().forEach(held -> held.remove(dropped.text()));
        compiler.forgetPreference(dropped.text());
        synchronizer.drop(dropped);
    }
}
