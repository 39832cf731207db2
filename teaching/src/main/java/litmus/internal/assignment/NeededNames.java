package litmus.internal.assignment;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import litmus.internal.assignment.NameUses.Reach;
import litmus.internal.assignment.NameUses.Role;
import litmus.internal.assignment.NameUses.Use;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;

/**
 * Says which declarations of the solutions the rest of a master needs. Any other would give a solution away. What
 * other solutions, comments, the names of tests or local variables say does not count.
 */
final class NeededNames {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");
    private static final Pattern MUTATED = Pattern.compile("\\[!mutate=([^]]+)]");
    private static final Pattern OVERRIDE = Pattern.compile("@Override[^(]*?(\\w+)\\s*\\(");

    private final Map<String, List<Use>> uses = new HashMap<>();
    private final Set<String> topLevel = new HashSet<>();
    private final Set<String> givenTopLevel = new HashSet<>();
    private final Set<String> overridden = new HashSet<>();
    /** The words of given text that is not Java. */
    private final Set<String> otherWords = new HashSet<>();

    private final Set<String> typesInStubs = new HashSet<>();

    /** {@code code} has the cell's hidden tests, since students must write what those call. */
    void add(MarkedCell cell, CellCode code) {
        OVERRIDE.matcher(cell.cell().source()).results().forEach(found -> overridden.add(found.group(1)));
        // Students cannot test what they have no stub of.
        MUTATED.matcher(cell.cell().source()).results().forEach(found -> otherWords.addAll(wordsOf(found.group(1))));
        if (code.parts().isEmpty()) {
            otherWords.addAll(wordsOf(cell.without(Region.Kind.SOLUTION)));
        }
        IntPredicate isGiven = offset -> !cell.touches(Region.Kind.SOLUTION, code.lineOf(offset), code.lineOf(offset));
        for (Part part : code.parts()) {
            topLevel.addAll(part.declaredNames());
            part.names().stream()
                    .filter(name -> isGiven.test(name.start()))
                    .forEach(name -> givenTopLevel.add(name.text()));
            NameUses.in(part).forEach((offset, use) -> {
                if (isGiven.test(offset)) {
                    add(use);
                }
            });
            NameUses.quotedIn(part, isGiven).forEach(this::add);
            part.magic()
                    .filter(call -> isGiven.test(part.first().start()))
                    .ifPresent(call -> otherWords.addAll(wordsOf(call.arguments())));
        }
    }

    private void add(Use use) {
        uses.computeIfAbsent(use.name(), name -> new ArrayList<>()).add(use);
    }

    /** A signature may name a type that is itself part of a solution. True if one is new. */
    boolean addStub(List<String> lines) {
        return typesInStubs.addAll(wordsOf(String.join("\n", lines).replace(StubText.PROMPT, "")));
    }

    private static List<String> wordsOf(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }

    boolean needsImportOf(String name) {
        return uses.containsKey(name) || otherWords.contains(name) || typesInStubs.contains(name);
    }

    boolean needsTopLevel(Tree declaration) {
        return needs(declaration, use -> use.reach() == Reach.OUTSIDE)
                || otherWords.contains(Declarations.name(declaration));
    }

    /** {@code part} holds the member, and alone can need it if it is private. */
    boolean needsMember(Tree member, Part part) {
        String name = Declarations.name(member);
        if (Declarations.has(member, Modifier.PRIVATE)) {
            return needs(
                    member, use -> use.role() == Role.QUOTED || (isIn(use, part) && use.role() != Role.OVERRIDABLE));
        }
        return otherWords.contains(name)
                || (member instanceof MethodTree && overridden.contains(name))
                || needs(member, use -> switch (use.reach()) {
                    case QUALIFIED -> true;
                    case OWN_CLASS -> isIn(use, part);
                    case OUTSIDE ->
                        use.role() == Role.QUOTED
                                || !topLevel.contains(name)
                                || use.part().kind() == Part.Kind.TYPE;
                });
    }

    /** Whether given code makes an object with this constructor of the class, or hands over to it. */
    boolean calls(MethodTree constructor, ClassTree owner, Part part) {
        return Stream.of(Declarations.name(owner), "this", "super")
                .flatMap(name -> uses.getOrDefault(name, List.of()).stream())
                .filter(use -> use.role() == Role.CALL && fits(use, constructor))
                .anyMatch(use -> isIn(use, part)
                        || !(use.name().equals("this") || Declarations.has(constructor, Modifier.PRIVATE)));
    }

    private boolean needs(Tree declaration, Predicate<Use> mayMeanIt) {
        String name = Declarations.name(declaration);
        List<Use> all = uses.getOrDefault(name, List.of());
        // A quoted name means all overloads. If students get one anyway, it says nothing of the others.
        boolean isKnown = givenTopLevel.contains(name)
                || all.stream().anyMatch(use -> use.role() == Role.CALL || use.role() == Role.OVERRIDABLE);
        return (declaration instanceof ClassTree && typesInStubs.contains(name))
                || all.stream().filter(mayMeanIt).anyMatch(use -> switch (use.role()) {
                    case CALL, OVERRIDABLE -> declaration instanceof MethodTree method && fits(use, method);
                    case VALUE -> !(declaration instanceof MethodTree);
                    case QUOTED -> !(declaration instanceof MethodTree && isKnown);
                    case UNKNOWN -> true;
                });
    }

    private static boolean fits(Use use, MethodTree method) {
        int count = method.getParameters().size();
        boolean takesAny =
                count > 0 && method.getParameters().get(count - 1).toString().contains("...");
        return use.arity() == NameUses.ANY_ARITY || use.arity() == count || (takesAny && use.arity() >= count - 1);
    }

    /** A cell is split once for its names and again for its stubs, so its parts are not the same objects. */
    private static boolean isIn(Use use, Part part) {
        return use.part().location().equals(part.location());
    }
}
