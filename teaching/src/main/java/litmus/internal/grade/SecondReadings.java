package litmus.internal.grade;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * Other ways to run a notebook than from top to bottom. A student's session need not have run every cell, or run them in
 * that order, and their tests ran before the cells below them. If a test is red, each way that differs is tried.
 */
final class SecondReadings {
    private final StudentParts student;
    private final GivenCode given;
    private final ReservedNames reservedNames;
    private final List<CellError> compileErrors;

    SecondReadings(StudentParts student, GivenCode given, ReservedNames reservedNames, List<CellError> compileErrors) {
        this.student = student;
        this.given = given;
        this.reservedNames = reservedNames;
        this.compileErrors = compileErrors;
    }

    /** Each changes the parts to run, or gives them back as they are. */
    List<UnaryOperator<List<Part>>> all() {
        return List.of(
                this::withNeedsFirst,
                this::withoutLaterDrafts,
                this::withoutEarlierTypes,
                this::withoutCallsThatRead,
                this::withoutScratchCode);
    }

    /** What to tell the student of a reading that was taken. */
    static List<String> remarks(List<Part> before, List<Part> after) {
        Set<Part> kept = new HashSet<>(after);
        List<String> places = before.stream()
                .filter(part -> !kept.contains(part))
                .map(part -> part.location().toString())
                .distinct()
                .toList();
        List<String> remarks = new ArrayList<>();
        if (!before.stream().filter(kept::contains).toList().equals(after)) {
            remarks.add("Some of your code stands above what it needs, so it was run in another order.");
        }
        if (!places.isEmpty()) {
            remarks.add("More tests pass without the code at these places, so it was left out: "
                    + String.join("; ", places) + ".");
        }
        return remarks;
    }

    /** A type or a method can wait for a later declaration. A variable or a statement cannot. */
    private List<Part> withNeedsFirst(List<Part> parts) {
        Map<String, Part> firstByName = new HashMap<>();
        for (Part part : parts) {
            List<String> names = part.kind() == Part.Kind.IMPORT
                    ? List.of(Parts.imported(part).replaceFirst(".*\\.", ""))
                    : part.declaredNames();
            names.forEach(name -> firstByName.putIfAbsent(name, part));
        }
        Set<Part> visited = new HashSet<>();
        Set<Part> ordered = new LinkedHashSet<>();
        for (Part part : parts) {
            if (part.kind() == Part.Kind.VARIABLE || Parts.isStatement(part)) {
                addAfterNeeds(part, firstByName, visited, ordered);
            }
            ordered.add(part);
        }
        return List.copyOf(ordered);
    }

    private static void addAfterNeeds(Part part, Map<String, Part> firstByName, Set<Part> visited, Set<Part> ordered) {
        if (visited.add(part)) {
            Set<String> calls = part.code().unqualifiedCalls();
            for (String name : new TreeSet<>(part.kind() == Part.Kind.IMPORT ? Set.of() : Parts.nonLocalNames(part))) {
                Part needed = firstByName.get(name);
                if (needed != null && !(needed.kind() == Part.Kind.VARIABLE && calls.contains(name))) {
                    addAfterNeeds(needed, firstByName, visited, ordered);
                }
            }
            ordered.add(part);
        }
    }

    /** A second version that is a stub, does not compile, is in a test cell, or did not run after the first. */
    private List<Part> withoutLaterDrafts(List<Part> parts) {
        Map<String, Part> current = new HashMap<>();
        List<Part> kept = new ArrayList<>();
        for (Part part : parts) {
            Part earlier = Parts.isDeclaration(part) ? current.get(part.signature()) : null;
            boolean isDraft = earlier != null
                    && (runNumber(part) < runNumber(earlier)
                            || (!isUnfinished(earlier) && (isUnfinished(part) || student.isInTestCell(part))));
            if (!isDraft) {
                kept.add(part);
                if (Parts.isDeclaration(part)) {
                    current.put(part.signature(), part);
                }
            }
        }
        return kept;
    }

    /** The count that Jupyter saved beside the part's cell, or 0. */
    private int runNumber(Part part) {
        return student.cellOf(part).json().path("execution_count").asInt();
    }

    private boolean isUnfinished(Part part) {
        Location end = part.source().locate(part.code().end());
        return Parts.holdsStub(part)
                || compileErrors.stream()
                        .map(CellError::location)
                        .anyMatch(at -> at.sourceName().equals(end.sourceName())
                                && part.location().line() <= at.line()
                                && at.line() <= end.line());
    }

    /** A new version of a class empties the variables that were set above it. */
    private List<Part> withoutEarlierTypes(List<Part> parts) {
        Map<String, Part> latest = new HashMap<>();
        parts.stream().filter(part -> part.kind() == Part.Kind.TYPE).forEach(type -> latest.put(type.name(), type));
        List<Part> kept = parts.stream()
                .filter(part -> part.kind() != Part.Kind.TYPE || part.equals(latest.get(part.name())))
                .toList();
        List<Part> ordered = withNeedsFirst(kept);
        return kept.size() == parts.size() || ordered.equals(kept) ? parts : ordered;
    }

    /** Input is empty outside tests, and a {@code Scanner} that has seen its end reads no more. */
    private List<Part> withoutCallsThatRead(List<Part> parts) {
        return without(parts, part -> true, state -> state.words().containsAll(Set.of("System", "in")));
    }

    /** What a student runs to try their code may change a counter or a list that the tests expect to find unused. */
    private List<Part> withoutScratchCode(List<Part> parts) {
        Set<String> declared = new HashSet<>();
        List<Part> firstVersions = new ArrayList<>(parts);
        for (Part part : neededByTests(parts).stream()
                .sorted(Comparator.comparingInt(parts::indexOf))
                .toList()) {
            if (part.kind() == Part.Kind.VARIABLE
                    && !Parts.holdsStub(part)
                    && !declared.add(part.name())
                    && !given.holds(part)) {
                firstVersions.remove(part);
            }
        }
        return without(firstVersions, part -> !given.holds(part), state -> true);
    }

    /** Leaves out the statements, and the variables that no test needs, that reach some state which the tests reach too. */
    private List<Part> without(List<Part> parts, Predicate<Part> mayGo, Predicate<Part> matters) {
        Set<Part> needed = neededByTests(parts);
        List<Part> declarations = parts.stream().filter(Parts::isDeclaration).toList();
        Set<Part> state = needed.stream()
                .filter(part -> holdsState(part) && matters.test(part))
                .collect(toSet());
        return parts.stream()
                .filter(part -> state.isEmpty()
                        || !(Parts.isStatement(part) || (part.kind() == Part.Kind.VARIABLE && !needed.contains(part)))
                        || !mayGo.test(part)
                        || Collections.disjoint(Parts.reachable(List.of(part), declarations), state))
                .toList();
    }

    private Set<Part> neededByTests(List<Part> parts) {
        List<Part> declarations = parts.stream().filter(Parts::isDeclaration).toList();
        List<Part> named = declarations.stream()
                .filter(part -> !Collections.disjoint(part.declaredNames(), reservedNames.testWords())
                        && Collections.disjoint(part.declaredNames(), reservedNames.reserved())
                        && (part.kind() != Part.Kind.VARIABLE || given.declares(part.name())))
                .toList();
        Set<Part> needed = Parts.reachable(named, declarations, Parts::nonLocalNames);
        needed.addAll(named);
        return needed;
    }

    private static boolean holdsState(Part part) {
        return part.kind() == Part.Kind.VARIABLE
                || (part.words().contains("static")
                        && SyntaxTree.of(part).all(VariableTree.class).stream()
                                .anyMatch(field -> Declarations.has(field, Modifier.STATIC)
                                        && !Declarations.isEnumConstant(field)
                                        && !(Declarations.has(field, Modifier.FINAL)
                                                && field.getInitializer() instanceof LiteralTree)));
    }
}
