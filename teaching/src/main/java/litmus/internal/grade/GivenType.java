package litmus.internal.grade;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import litmus.internal.assignment.Member;
import litmus.internal.source.Part;
import litmus.internal.source.Token;

/** Compares a type that students were given with a student's version of it. */
final class GivenType {
    /** Tests call these without naming them. */
    private static final Set<String> IMPLIED = Set.of("equals", "hashCode", "toString", "compareTo");

    private GivenType() {}

    /** Whether the student's has all of the given one, and besides only members that the tests do not name. */
    static boolean isKept(Part given, Part students, Set<String> tested) {
        Member original = Member.of(given.tokens());
        Member version = Member.of(students.tokens());
        Set<List<String>> missing = Member.split(original.inside()).stream()
                .map(member -> texts(member.tokens()))
                .collect(Collectors.toCollection(HashSet::new));
        for (Member member : Member.split(version.inside())) {
            boolean isAdded = !missing.remove(texts(member.tokens()));
            if (isAdded
                    && (member.kind() == Member.Kind.INITIALIZER
                            || !Collections.disjoint(member.names(), IMPLIED)
                            || !Collections.disjoint(member.names(), tested))) {
                return false;
            }
        }
        return missing.isEmpty() && texts(original.header()).equals(texts(version.header()));
    }

    private static List<String> texts(List<Token> tokens) {
        return tokens.stream().map(Token::text).toList();
    }
}
