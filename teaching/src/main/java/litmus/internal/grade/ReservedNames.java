package litmus.internal.grade;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.assignment.Region;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/**
 * The names that a master's tests rely on, and that a student's code must not give another meaning. A helper is a type,
 * method or variable that the master declares for its tests.
 *
 * @param reserved names of helpers, of the JDK and of libraries, which no declaration of a student's may take over
 * @param helpers those of them that the master declares
 * @param hiddenHelpers the helpers in hidden regions, which a student's code may not call
 * @param givenTypes types that students are given, and may only add to
 * @param testWords every word of the tests and their helpers
 * @param literalHints the texts of the hints that are written as literals, and so hold no value
 * @param neverFromTestCells names whose declarations in a student's test cells are ignored, as the master's tests and the
 *     student's plain code must mean the same thing by them
 * @param sharedNames the master's declarations that a student's code may use: given code, and the helpers that it or a
 *     solution uses
 * @param solvesInTestCells whether students write some of their code in {@code %%test} cells
 */
record ReservedNames(
        Set<String> reserved,
        Set<String> helpers,
        Set<String> hiddenHelpers,
        Map<String, Part> givenTypes,
        Set<String> testWords,
        Set<String> literalHints,
        Set<String> neverFromTestCells,
        Set<String> sharedNames,
        boolean solvesInTestCells) {
    /** Packages, and the classes that a check is rewritten to use. */
    private static final Set<String> ALWAYS_RESERVED =
            Set.of("java", "javax", "org", "com", "litmus", "Litmus", "LitmusProbe", "LitmusScope", "JUnitTests");

    static ReservedNames of(List<MasterCell> cells, PartOwners owners) {
        List<Part> testCode = owners.ownedBy(PartOwners.Owner.MASTER);
        Set<String> students = Parts.names(owners.ownedBy(PartOwners.Owner.STUDENT));
        students.addAll(Parts.names(owners.ownedBy(PartOwners.Owner.SHARED)));
        Set<String> helpers = Parts.names(testCode);
        helpers.removeAll(students);
        Set<String> reserved = new HashSet<>(ALWAYS_RESERVED);
        reserved.addAll(helpers);
        Set<String> testWords = new HashSet<>();
        Set<String> literalHints = new HashSet<>();
        for (Part part : testCode) {
            reserved.addAll(foreignNames(part));
            testWords.addAll(part.words());
            literalHints.addAll(literalHintsIn(part));
        }
        reserved.removeAll(students);
        Set<String> hiddenHelpers = new HashSet<>(helpers);
        boolean solvesInTestCells = false;
        for (MasterCell cell : cells) {
            for (Part part : cell.code().parts()) {
                if (!cell.touches(Region.Kind.HIDDEN_TESTS, part)) {
                    hiddenHelpers.removeAll(Parts.names(List.of(part)));
                }
                solvesInTestCells |= cell.code().hasMagic("%%test")
                        && Parts.isDeclaration(part)
                        && owners.of(part) == PartOwners.Owner.STUDENT;
            }
        }
        Set<String> neverFromTestCells = sharedHelpers(owners);
        neverFromTestCells.addAll(solvesInTestCells ? Set.of() : students);
        return new ReservedNames(
                reserved,
                helpers,
                hiddenHelpers,
                givenTypes(owners),
                testWords,
                literalHints,
                neverFromTestCells,
                sharedNames(owners, hiddenHelpers),
                solvesInTestCells);
    }

    /**
     * Frees the names that the master's plain cells turned out to declare when they ran, as by loading a file. A student's
     * cells will declare those too.
     */
    ReservedNames allowing(Set<String> provided) {
        Set<String> stillReserved = new HashSet<>(reserved);
        stillReserved.removeIf(name -> provided.contains(name) && !helpers.contains(name));
        return new ReservedNames(
                stillReserved,
                helpers,
                hiddenHelpers,
                givenTypes,
                testWords,
                literalHints,
                neverFromTestCells,
                sharedNames,
                solvesInTestCells);
    }

    /**
     * The helpers that the master's own classes and methods use, and the helper types that any of its plain code does,
     * since a test may be given a value of one.
     */
    private static Set<String> sharedHelpers(PartOwners owners) {
        List<Part> testCode = owners.ownedBy(PartOwners.Owner.MASTER);
        List<Part> code = Stream.of(PartOwners.Owner.STUDENT, PartOwners.Owner.SHARED)
                .flatMap(owner -> owners.ownedBy(owner).stream())
                .filter(part -> part.kind() != Part.Kind.TEST)
                .toList();
        List<Part> types = Parts.reachable(code, testCode).stream()
                .filter(part -> part.kind() == Part.Kind.TYPE)
                .toList();
        List<Part> users = Stream.concat(code.stream().filter(Parts::isTypeOrMethod), types.stream())
                .toList();
        Set<String> shared = Parts.names(Parts.reachable(users, testCode));
        shared.addAll(Parts.names(types));
        return shared;
    }

    private static Set<String> sharedNames(PartOwners owners, Set<String> hiddenHelpers) {
        Set<String> shared = sharedHelpers(owners);
        shared.addAll(Parts.names(owners.ownedBy(PartOwners.Owner.SHARED)));
        shared.removeAll(hiddenHelpers);
        return shared;
    }

    private static Map<String, Part> givenTypes(PartOwners owners) {
        Map<String, Part> types = new HashMap<>();
        owners.ownedBy(PartOwners.Owner.SHARED).stream()
                .filter(part -> part.kind() == Part.Kind.TYPE)
                .collect(Collectors.groupingBy(Part::name))
                .forEach((name, versions) -> {
                    if (versions.size() == 1) {
                        types.put(name, versions.get(0));
                    }
                });
        return types;
    }

    /**
     * The methods, types and constants that a test names. Any other name is a local variable, which nothing outside the
     * test can change. This goes by words, since a test's header and its {@code CHECK_NOT_COMPILES} blocks need not parse.
     */
    private static Set<String> foreignNames(Part part) {
        Set<String> names = part.code().unqualifiedWords();
        names.removeIf(name -> !Character.isUpperCase(name.charAt(0)));
        names.addAll(part.code().unqualifiedCalls());
        return names;
    }

    private static List<String> literalHintsIn(Part part) {
        if (!part.words().contains("HINT")) {
            return List.of();
        }
        return SyntaxTree.of(part).all(MethodInvocationTree.class).stream()
                .filter(call -> Declarations.simpleName(call.getMethodSelect()).equals("HINT"))
                .map(MethodInvocationTree::getArguments)
                .filter(pieces -> pieces.stream().allMatch(piece -> piece.getKind() == Tree.Kind.STRING_LITERAL))
                .map(pieces -> pieces.stream()
                        .map(piece -> (String) ((LiteralTree) piece).getValue())
                        .collect(joining()))
                .toList();
    }
}
