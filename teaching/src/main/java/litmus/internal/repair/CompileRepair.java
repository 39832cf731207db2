package litmus.internal.repair;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.advice.syntax.CellTokens;
import litmus.internal.session.Cell;
import litmus.internal.session.CompileProblem;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * Makes code that parses compile. Each change is the least that may help, and the compiler is then asked again: javac
 * finds a missing return only in a class with no other errors, and a stub may have an error of its own.
 */
public final class CompileRepair {
    private static final int MAX_ROUNDS = 60;
    private static final int MAX_SUPER_ARGUMENTS = 6;
    private static final Pattern RESTRICTIONS =
            Pattern.compile("@Override\\b|\\b(public|protected|private)\\b|\\bthrows\\b[\\w\\s.,$]*$");

    private final BrokenCode broken;
    private final Map<String, Set<String>> triedCalls = new HashMap<>();
    private int rounds;

    /** Finds the problems of cells in the session that has run them. */
    @FunctionalInterface
    public interface Checker<E extends Exception> {
        List<CompileProblem> problemsIn(List<Cell> cells) throws E, IOException;
    }

    public CompileRepair(BrokenCode broken) {
        this.broken = broken;
    }

    /** The cells, with what does not compile replaced. Code that lacks what is still to come, such as {@code variable n}, is left as it is. */
    public <E extends Exception> List<Cell> repair(List<Cell> cells, Predicate<String> isAwaited, Checker<E> checker)
            throws E, IOException {
        List<Cell> current = cells;
        for (boolean hasChanged = true; hasChanged && rounds < MAX_ROUNDS; ) {
            Map<Integer, List<CompileProblem>> problems =
                    checker.problemsIn(current).stream().collect(Collectors.groupingBy(CompileProblem::cell));
            List<Cell> next = new ArrayList<>();
            for (Cell cell : current) {
                List<CompileProblem> own = problems.getOrDefault(next.size(), List.of());
                next.add(own.isEmpty() ? cell : repair(cell, own, isAwaited));
            }
            hasChanged = !next.equals(current);
            rounds += hasChanged ? 1 : 0;
            current = next;
        }
        return current;
    }

    private Cell repair(Cell cell, List<CompileProblem> problems, Predicate<String> isAwaited) {
        Source source = new Source(cell.text(), cell.start());
        List<Member> members = MemberScanner.scan(source);
        Map<Member, List<Problem>> byMember = new LinkedHashMap<>();
        for (CompileProblem problem : problems) {
            members.stream()
                    .filter(member -> member.contains(problem.offset()))
                    .reduce((outer, inner) -> inner)
                    .ifPresent(member -> byMember.computeIfAbsent(member, key -> new ArrayList<>())
                            .add(Problem.of(problem, source)));
        }
        List<Replacement> replacements = new ArrayList<>();
        // The errors in a class may only follow from one in its header.
        Predicate<Member> isInDoubt = member -> byMember.entrySet().stream()
                .anyMatch(other -> !other.getKey().equals(member)
                        && other.getKey().contains(member.start())
                        && other.getValue().stream()
                                .anyMatch(problem -> !problem.missing().isEmpty()));
        byMember.forEach((member, own) -> {
            if (!isInDoubt.test(member) && own.stream().noneMatch(problem -> isAwaited.test(problem.missing()))) {
                List<CellError> causes = causes(member, own, source);
                for (Replacement replacement : replace(member, own.get(0), members, source)) {
                    broken.add(replacement, source, causes);
                    replacements.add(replacement);
                }
            }
        });
        return new Cell(Replacement.apply(replacements, source), cell.start(), cell.id());
    }

    /** An error that only follows from an earlier replacement is not the student's, so the earlier error is shown for it. */
    private List<CellError> causes(Member member, List<Problem> problems, Source source) {
        int stub = member.kind() == Member.Kind.TYPE ? -1 : Replacement.stubIn(member.text(source));
        if (stub >= 0) {
            return broken.causesAt(source.locate(member.start() + stub));
        }
        List<CellError> earlier = problems.stream()
                .flatMap(problem -> broken.causesOfLoss(missingName(problem)).stream())
                .toList();
        Set<String> messages = new HashSet<>();
        return earlier.isEmpty()
                ? problems.stream()
                        .filter(problem -> messages.add(problem.message()))
                        .flatMap(problem -> broken.add(problem).stream())
                        .toList()
                : earlier;
    }

    private static String missingName(Problem problem) {
        String name = problem.lackedMethod().isEmpty() ? problem.missing() : problem.lackedMethod();
        return name.replaceFirst("\\(.*", "").replaceFirst(".*[ .]", "");
    }

    private List<Replacement> replace(Member member, Problem problem, List<Member> all, Source source) {
        boolean isStub = Replacement.stubIn(member.text(source)) >= 0;
        boolean isInBody = !isStub && problem.span().start() >= member.body();
        Replacement drop = Replacement.drop(member, source);
        return switch (member.kind()) {
            case TYPE ->
                List.of(
                        problem.lackedMethod().isEmpty()
                                ? drop
                                : Replacement.addMethod(member, problem.lackedMethod()));
            case METHOD ->
                List.of(
                        isInBody
                                ? Replacement.stub(member, source)
                                : loosened(member, source, isStub).orElse(drop));
            case CONSTRUCTOR -> List.of(constructor(member, source).orElse(drop));
            case INITIALIZER ->
                member.isStatic()
                        ? StaticBlocks.dropWithItsFields(member, all, source)
                        : List.of(isInBody ? Replacement.stub(member, source) : drop);
            default -> List.of(isInBody && !member.isStatic() ? Replacement.stubValue(member, source) : drop);
        };
    }

    /** A stub whose header can override anything, and need not. Empty if that has been tried. */
    private static Optional<Replacement> loosened(Member method, Source source, boolean isStub) {
        String header = method.header(source);
        String loose = "public "
                + RESTRICTIONS
                        .matcher(header)
                        .replaceAll(found -> found.group().replaceAll("[^\\n]", ""))
                        .replaceFirst("^ +", "");
        return isStub && loose.equals(header)
                ? Optional.empty()
                : Optional.of(Replacement.stub(method, source, loose, ""));
    }

    /**
     * Even a stub must call another constructor. It tries the student's own call, then none, and then calls with more and
     * more arguments that are stubs themselves.
     */
    private Optional<Replacement> constructor(Member constructor, Source source) {
        String header = constructor.header(source);
        String key = source.locate(constructor.start()) + " " + constructor.owner() + " " + header;
        String keyword = constructor.owner().startsWith("record ") ? "this" : "super";
        Stream<String> withStubs = IntStream.rangeClosed(1, MAX_SUPER_ARGUMENTS)
                .mapToObj(count -> keyword + "(" + String.join(", ", Collections.nCopies(count, "TODO()")) + "); ");
        Set<String> tried = triedCalls.computeIfAbsent(key, unused -> new HashSet<>());
        return Stream.concat(Stream.of(ownCall(constructor, source), ""), withStubs)
                .filter(tried::add)
                .map(call -> Replacement.stub(constructor, source, header, call))
                .filter(stub -> !stub.text().strip().equals(constructor.text(source)))
                .findFirst();
    }

    private static String ownCall(Member constructor, Source source) {
        CellTokens tokens = new CellTokens(
                new Source(source.text().substring(constructor.body(), constructor.end()), Location.UNKNOWN));
        return tokens.is(0, "{ super|this (")
                ? source.text()
                                .substring(constructor.body() + 1, constructor.body() + tokens.end(tokens.partner(2)))
                                .replaceFirst("^ +", "")
                        + "; "
                : "";
    }
}
