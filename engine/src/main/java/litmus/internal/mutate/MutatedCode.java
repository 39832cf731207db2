package litmus.internal.mutate;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import litmus.internal.link.ClassPass;
import litmus.internal.link.Recompilable;
import litmus.internal.link.Recompilable.Piece;
import litmus.internal.mutant.Mutant;
import litmus.internal.session.CellFailure;
import litmus.internal.source.JavaText;
import litmus.internal.source.Source;
import litmus.result.Location;

/** The chosen code, compiled once with every mutant behind a switch. */
public final class MutatedCode {
    /** Each round leaves out what javac rejected in the last. Most code needs one. */
    private static final int MAX_ROUNDS = 6;

    /** By their numbers, which have gaps where one did not compile. */
    private final NavigableMap<Integer, Mutant> mutants = new TreeMap<>();

    private final Map<Integer, Source> sources = new HashMap<>();
    private final List<ClassPass> passes = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();
    private int count;

    private MutatedCode() {}

    /**
     * Finds and compiles the mutants.
     *
     * @param names as for {@code %mutate}
     * @param counts whether a piece is code under test, and no part of the tests
     * @throws CellFailure if a name means nothing, with this location
     */
    public static MutatedCode of(List<Recompilable> code, List<String> names, Predicate<Piece> counts, Location asked)
            throws IOException {
        MutantNames chosen = new MutantNames(
                names, code.stream().flatMap(each -> each.pieces().stream()).toList());
        MutatedCode mutated = new MutatedCode();
        Map<Recompilable, Map<Piece, Map<Integer, MutantSite>>> found = new LinkedHashMap<>();
        for (Recompilable each : code) {
            found.put(
                    each,
                    mutated.find(
                            each,
                            each.pieces().stream()
                                    .filter(counts.and(chosen::mayBeIn))
                                    .toList(),
                            chosen));
        }
        chosen.firstUnmatched().ifPresent(name -> {
            throw CellFailure.usage("There is no method, class or package named " + name + " to mutate.", asked);
        });
        for (Recompilable each : code) {
            mutated.compile(each, requireNonNull(found.get(each)));
        }
        return mutated;
    }

    /** By their numbers. */
    public NavigableMap<Integer, Mutant> mutants() {
        return mutants;
    }

    /** Every number is less than this. */
    int count() {
        return count;
    }

    /** The cell or file of a mutant. */
    Source sourceOf(int number) {
        return requireNonNull(sources.get(number));
    }

    /** They put the mutated classes in place of the usual ones. */
    public List<ClassPass> passes() {
        return passes;
    }

    /** Adds a sentence on code that has no mutants. */
    public void remark(String sentence) {
        remarks.add(sentence);
    }

    List<String> remarks() {
        return remarks;
    }

    private Map<Piece, Map<Integer, MutantSite>> find(Recompilable code, List<Piece> pieces, MutantNames chosen)
            throws IOException {
        Map<Piece, Map<Integer, MutantSite>> found = new LinkedHashMap<>();
        if (!pieces.isEmpty()) {
            code.read(pieces, (piece, task, declarations, origin) -> {
                if (!declarations.isEmpty()) {
                    WrittenCode written = new WrittenCode(
                            task,
                            declarations.get(0).getCompilationUnit(),
                            piece.text().source(),
                            origin);
                    new SiteFinder(
                                    written,
                                    homeOf(piece, declarations.get(0).getLeaf()),
                                    !piece.isFile(),
                                    owner -> chosen.choose(piece, owner))
                            .sitesIn(declarations)
                            .forEach(site -> found.computeIfAbsent(piece, key -> new TreeMap<>())
                                    .put(count++, site));
                }
            });
        }
        return found;
    }

    /** The name of what is around a declaration: the package of a file, or the variable that holds a lambda. */
    private static String homeOf(Piece piece, Tree declaration) {
        if (piece.isFile()) {
            return piece.name().replaceFirst("\\.?[^.]*$", "");
        }
        boolean isNamed = declaration instanceof MethodTree
                || (declaration instanceof ClassTree type
                        && !type.getSimpleName().isEmpty());
        return isNamed ? "" : piece.name();
    }

    private void compile(Recompilable code, Map<Piece, Map<Integer, MutantSite>> sites) throws IOException {
        for (int round = 1; !sites.isEmpty(); round++) {
            Map<Piece, JavaText> texts = new LinkedHashMap<>();
            sites.forEach((piece, own) -> texts.put(piece, Switches.insert(own, piece.text())));
            Recompilable.Result result = code.compile(texts);
            if (result.rejections().isEmpty()) {
                passes.add(result.pass());
                sites.forEach((piece, own) -> own.forEach((number, site) -> {
                    mutants.put(number, site.mutant());
                    sources.put(number, piece.text().source());
                }));
                return;
            }
            Map<MutantSite, Recompilable.Rejection> blamed = new LinkedHashMap<>();
            for (Recompilable.Rejection rejection : result.rejections()) {
                Collection<MutantSite> own =
                        sites.getOrDefault(rejection.piece(), Map.of()).values();
                (round < MAX_ROUNDS ? suspects(own, rejection.offset()) : own)
                        .forEach(site -> blamed.putIfAbsent(site, rejection));
            }
            if (blamed.isEmpty()) {
                sites.values()
                        .forEach(own -> own.values()
                                .forEach(site ->
                                        blamed.put(site, result.rejections().get(0))));
            }
            leaveOut(blamed);
            sites.values().forEach(own -> own.values().removeAll(blamed.keySet()));
            sites.values().removeIf(Map::isEmpty);
        }
    }

    /** The sites that may have caused an error: those at it, or else those of the declaration that it is in or before. */
    private static Collection<MutantSite> suspects(Collection<MutantSite> sites, int offset) {
        List<MutantSite> at =
                sites.stream().filter(site -> site.start() == offset).toList();
        if (!at.isEmpty() || offset < 0) {
            return offset < 0 ? sites : at;
        }
        List<MutantSite> inside =
                sites.stream().filter(site -> site.declarationHolds(offset)).toList();
        return inside.isEmpty() ? sites : inside;
    }

    private void leaveOut(Map<MutantSite, Recompilable.Rejection> blamed) {
        Map<Recompilable.Rejection, Integer> counts = new LinkedHashMap<>();
        blamed.values().forEach(rejection -> counts.merge(rejection, 1, Integer::sum));
        counts.forEach((rejection, number) -> remarks.add((number == 1 ? "1 mutant" : number + " mutants") + " at "
                + rejection.piece().text().source().locate(Math.max(0, rejection.offset()))
                + " could not be compiled: "
                + rejection.message().lines().findFirst().orElse("")));
    }
}
