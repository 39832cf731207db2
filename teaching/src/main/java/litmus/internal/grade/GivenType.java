package litmus.internal.grade;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.source.CodeExcerpt;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.source.SyntaxTree;

/** Compares a type that students were given with a student's version of it. Comments and layout make no difference. */
final class GivenType {
    /** Tests call these without naming them. */
    private static final Set<String> CALLED_IMPLICITLY = Set.of("equals", "hashCode", "toString", "compareTo");

    private GivenType() {}

    /** Whether the student's version has all of the given type, and adds only members that the tests do not name. */
    static boolean isKept(Part given, Part students, Set<String> testWords) {
        if (given.code().spelling().equals(students.code().spelling())) {
            return true;
        }
        SyntaxTree original = SyntaxTree.of(given);
        SyntaxTree changed = SyntaxTree.of(students);
        Optional<ClassTree> originalType = original.type();
        Optional<ClassTree> changedType = changed.type();
        if (originalType.isEmpty() || changedType.isEmpty()) {
            return false;
        }
        Set<List<String>> missing = new HashSet<>();
        original.bodyMembers(originalType.get())
                .forEach(member -> missing.add(original.code(member).spelling()));
        for (Tree member : changed.bodyMembers(changedType.get())) {
            boolean isAdded = !missing.remove(changed.code(member).spelling());
            if (isAdded && couldSwayTests(member, students, testWords)) {
                return false;
            }
        }
        return missing.isEmpty()
                && fixedCode(original, originalType.get()).equals(fixedCode(changed, changedType.get()));
    }

    /**
     * The given type in the place of the student's, with those of their own members and interfaces that no test can notice,
     * as the rest of their code may need them. Those keep their lines.
     */
    static Part restored(Part given, Part students, Set<String> testWords) {
        SyntaxTree original = SyntaxTree.of(given);
        SyntaxTree changed = SyntaxTree.of(students);
        if (original.type().isEmpty() || changed.type().isEmpty()) {
            return given;
        }
        ClassTree givenType = original.type().get();
        ClassTree ownType = changed.type().get();
        String header = original.header(givenType).oneLine();
        String interfaces = Declarations.supertypes(givenType).isEmpty() && !header.contains(" permits ")
                ? ownType.getImplementsClause().stream()
                        .map(type -> changed.code(type).oneLine())
                        .collect(joining(", "))
                : "";
        StringBuilder text = new StringBuilder(header + (interfaces.isEmpty() ? "" : " implements " + interfaces));
        text.append(given.code()
                        .between(original.bodyStart(givenType), given.last().start())
                        .oneLine())
                .append(";");
        Set<String> taken =
                givenType.getMembers().stream().map(Declarations::name).collect(toSet());
        int line = students.location().line();
        int end = 0;
        for (Tree member : changed.bodyMembers(ownType)) {
            String name = Declarations.name(member);
            // A type that was given without a supertype is not Comparable, so no test compares it.
            boolean isHarmless =
                    (name.equals("compareTo") && !interfaces.isEmpty()) || !couldSwayTests(member, students, testWords);
            if (isHarmless
                    && !name.isEmpty()
                    && !taken.contains(name)
                    && !Declarations.isEnumConstant(member)
                    && changed.start(member) >= end) {
                int start = changed.start(member);
                end = ownType.getMembers().stream()
                        .filter(other -> changed.start(other) == start)
                        .mapToInt(changed::end)
                        .max()
                        .orElseThrow();
                text.append("\n".repeat(students.source().locate(start).line() - line))
                        .append(students.source().text(), start, end);
                line = students.source().locate(end - 1).line();
            }
        }
        return Splitter.split(new Source(text + " }", students.location()), name -> false)
                .get(0);
    }

    private static boolean couldSwayTests(Tree member, Part type, Set<String> testWords) {
        String name = Declarations.isConstructor(member) ? type.name() : Declarations.name(member);
        return member instanceof BlockTree || CALLED_IMPLICITLY.contains(name) || testWords.contains(name);
    }

    /** What may be neither added to nor reordered: the header, and an enum's constants. In a file of its own, a type may be public. */
    private static List<List<String>> fixedCode(SyntaxTree syntax, ClassTree type) {
        Stream<CodeExcerpt> constants =
                type.getMembers().stream().filter(Declarations::isEnumConstant).map(syntax::code);
        return Stream.concat(Stream.of(syntax.header(type)), constants)
                .map(code -> code.spelling().stream()
                        .filter(word -> !word.equals("public"))
                        .toList())
                .toList();
    }
}
