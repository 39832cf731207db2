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
import litmus.internal.assignment.Region;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/**
 * What the names in a master's tests must mean.
 *
 * @param reserved names of helpers, of the JDK and of libraries, which no declaration of a student's may take over
 * @param helpers those of them that the master declares
 * @param secret the helpers in hidden regions, which a student's code may not call
 * @param givenTypes types that students are given, and may only add to
 * @param tested every word of the tests and their helpers
 * @param hints the texts of the hints that are written as literals, and so hold no value
 * @param barred names that are never taken from a student's test cells, as the tests and the program must agree on them
 * @param solvesInTestCells whether students write some of their code in {@code %%test} cells
 */
record ReservedNames(
        Set<String> reserved,
        Set<String> helpers,
        Set<String> secret,
        Map<String, Part> givenTypes,
        Set<String> tested,
        Set<String> hints,
        Set<String> barred,
        boolean solvesInTestCells) {
    /** Packages, and the classes that a check is rewritten to use. */
    private static final Set<String> ALWAYS_RESERVED =
            Set.of("java", "javax", "org", "com", "litmus", "Litmus", "LitmusProbe", "LitmusScope", "JUnitTests");

    static ReservedNames of(List<MasterCell> cells, PartOwners roles) {
        List<Part> testing = roles.with(PartOwners.Role.TESTING);
        Set<String> students = Parts.names(roles.with(PartOwners.Role.PROGRAM));
        students.addAll(Parts.names(roles.with(PartOwners.Role.SHARED)));
        Set<String> helpers = Parts.names(testing);
        helpers.removeAll(students);
        Set<String> reserved = new HashSet<>(ALWAYS_RESERVED);
        reserved.addAll(helpers);
        Set<String> tested = new HashSet<>();
        Set<String> hints = new HashSet<>();
        for (Part part : testing) {
            reserved.addAll(foreignNames(part));
            tested.addAll(part.words());
            hints.addAll(literalHints(part));
        }
        reserved.removeAll(students);
        Set<String> secret = new HashSet<>(helpers);
        boolean solvesInTestCells = false;
        for (MasterCell cell : cells) {
            for (Part part : cell.code().parts()) {
                if (!cell.touches(Region.Kind.HIDDEN_TESTS, part)) {
                    secret.removeAll(Parts.names(List.of(part)));
                }
                solvesInTestCells |= cell.code().hasMagic("%%test")
                        && Parts.declares(part)
                        && roles.of(part) == PartOwners.Role.PROGRAM;
            }
        }
        Set<String> barred = lent(roles);
        barred.addAll(solvesInTestCells ? Set.of() : students);
        return new ReservedNames(
                reserved, helpers, secret, givenTypes(roles), tested, hints, barred, solvesInTestCells);
    }

    /** Once a run has shown which names the master's plain cells bring, from files that they load too. */
    ReservedNames allowing(Set<String> provided) {
        Set<String> still = new HashSet<>(reserved);
        still.removeIf(name -> provided.contains(name) && !helpers.contains(name));
        return new ReservedNames(still, helpers, secret, givenTypes, tested, hints, barred, solvesInTestCells);
    }

    /** The helper types, and the helpers that the master's own classes and methods use. */
    private static Set<String> lent(PartOwners roles) {
        List<Part> testing = roles.with(PartOwners.Role.TESTING);
        List<Part> code = roles.with(PartOwners.Role.PROGRAM).stream()
                .filter(Parts::isCode)
                .toList();
        Set<String> lent = Parts.names(Parts.reached(code, testing));
        testing.stream().filter(part -> part.kind() == Part.Kind.TYPE).forEach(type -> lent.add(type.name()));
        return lent;
    }

    private static Map<String, Part> givenTypes(PartOwners roles) {
        Map<String, Part> types = new HashMap<>();
        roles.with(PartOwners.Role.SHARED).stream()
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

    private static List<String> literalHints(Part part) {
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
