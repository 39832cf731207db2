package litmus.internal.repair;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import litmus.internal.source.Source;

/**
 * A stub in a static initializer would fail the first test that uses its class, and leave the class unusable for all
 * later ones. So such code goes, with the fields that it sets, and the methods that use those become stubs in turn.
 */
final class StaticBlocks {
    private StaticBlocks() {}

    static List<Replacement> dropWithItsFields(Member block, List<Member> all, Source source) {
        Set<String> words = new HashSet<>(List.of(block.text(source).split("\\P{javaJavaIdentifierPart}+")));
        return all.stream()
                .filter(member -> member.equals(block)
                        || (member.kind() == Member.Kind.OTHER
                                && member.isStatic()
                                && member.owner().equals(block.owner())
                                && words.contains(member.name())
                                && !isConstant(member, source)))
                .map(member -> Replacement.drop(member, source))
                .toList();
    }

    private static boolean isConstant(Member field, Source source) {
        return field.header(source)
                .matches("(?s).*\\bfinal\\b.*\\b(int|long|double|char|boolean|String)\\s+\\S+\\s*=\\s*");
    }
}
