package litmus.internal.grade;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/**
 * Gives a student's own {@code Math} or {@code contains} another name, so that their code has it and the tests do not.
 * A local variable of that name is renamed too, which does no harm. A member of a class keeps its name.
 *
 * <p>It asks javac only for trees, and not for symbols. This runs outside the sandbox, and a few lines of a student's
 * code can keep javac's type inference busy for a very long time.
 */
final class Renaming {
    /** A prime. Java takes it for a letter, and no keyboard has it. */
    private static final String MARK = "\u02b9";

    /** A method and a variable of one name are different things. */
    private record Name(String text, boolean isMethod) {}

    private final Set<Name> clashes = new HashSet<>();
    private final Map<String, Part> types = new HashMap<>();
    private final Map<String, Optional<ClassTree>> parsedTypes = new HashMap<>();

    /** {@code parts} are all of the student's code, in order. */
    Renaming(Collection<Part> parts, Set<String> reserved) {
        for (Part part : parts) {
            for (String name : part.declaredNames()) {
                if (reserved.contains(name)) {
                    clashes.addAll(names(name, part.kind() == Part.Kind.TYPE, part.kind() == Part.Kind.METHOD));
                }
            }
            if (part.kind() == Part.Kind.TYPE) {
                types.put(part.name(), part);
            }
        }
    }

    /** The part's text, with a mark after every top-level name that clashes, where it is declared and where it is used. */
    String apply(Part part) {
        StringBuilder text = new StringBuilder(Parts.text(part));
        boolean isCode = part.kind() != Part.Kind.IMPORT && part.kind() != Part.Kind.MAGIC;
        if (!isCode
                || Collections.disjoint(
                        part.words(), clashes.stream().map(Name::text).toList())) {
            return text.toString();
        }
        SyntaxTree syntax = SyntaxTree.of(part);
        NavigableMap<Integer, Name> uses = occurrences(syntax);
        uses.values().retainAll(clashes);
        // javac makes up some names, such as the type of an enum's constant.
        uses.entrySet()
                .removeIf(use -> !part.source().text().startsWith(use.getValue().text(), use.getKey()));
        keepMemberNames(syntax, uses);
        uses.descendingMap()
                .forEach((offset, name) ->
                        text.insert(offset + name.text().length() - part.code().start(), MARK));
        return text.toString();
    }

    /** By offset, every name that is declared, or that is used without a qualifier. */
    private static NavigableMap<Integer, Name> occurrences(SyntaxTree syntax) {
        NavigableMap<Integer, Name> names = new TreeMap<>();
        for (Tree tree : syntax.all(Tree.class)) {
            if (tree instanceof MethodInvocationTree call && call.getMethodSelect() instanceof IdentifierTree callee) {
                names.put(syntax.start(callee), new Name(callee.getName().toString(), true));
            } else if (tree instanceof IdentifierTree use && syntax.end(use) >= 0) {
                names.putIfAbsent(syntax.start(use), new Name(use.getName().toString(), false));
            } else if (tree instanceof TypeParameterTree parameter) {
                names.put(syntax.start(parameter), new Name(parameter.getName().toString(), false));
            } else if (!Declarations.name(tree).isEmpty()) {
                names.put(syntax.nameStart(tree), new Name(Declarations.name(tree), tree instanceof MethodTree));
            }
            if (tree instanceof ClassTree type) {
                type.getMembers().stream()
                        .filter(Declarations::isConstructor)
                        .forEach(constructor ->
                                names.put(syntax.nameStart(constructor), new Name(Declarations.name(type), false)));
            }
        }
        return names;
    }

    /** Inside any class, also a local or an anonymous one, a name means the class's member if it has one. */
    private void keepMemberNames(SyntaxTree syntax, NavigableMap<Integer, Name> uses) {
        for (Tree tree : syntax.all(Tree.class)) {
            if (tree instanceof ClassTree type && !Declarations.name(type).isEmpty()) {
                within(uses, syntax.start(type), syntax.end(type))
                        .removeAll(withInherited(type, Declarations.supertypes(type)));
            } else if (tree instanceof NewClassTree creation && creation.getClassBody() != null) {
                ClassTree body = creation.getClassBody();
                within(uses, syntax.bodyStart(body), syntax.end(body))
                        .removeAll(withInherited(body, List.of(Declarations.simpleName(creation.getIdentifier()))));
            }
        }
    }

    private static Collection<Name> within(NavigableMap<Integer, Name> uses, int start, int end) {
        return uses.subMap(start, Math.max(start, end)).values();
    }

    /** Only the student's top-level types are known as supertypes. */
    private Set<Name> withInherited(ClassTree type, List<String> supertypes) {
        Set<Name> members = members(type);
        Set<String> seen = new HashSet<>();
        for (Deque<String> waiting = new ArrayDeque<>(supertypes); !waiting.isEmpty(); ) {
            Optional.of(waiting.pop())
                    .filter(seen::add)
                    .flatMap(this::topLevelType)
                    .ifPresent(parent -> {
                        members.addAll(members(parent));
                        waiting.addAll(Declarations.supertypes(parent));
                    });
        }
        return members;
    }

    private Optional<ClassTree> topLevelType(String name) {
        return parsedTypes.computeIfAbsent(
                name,
                key -> Optional.ofNullable(types.get(name))
                        .flatMap(part -> SyntaxTree.of(part).type()));
    }

    private static Set<Name> members(ClassTree type) {
        Set<Name> members = new HashSet<>();
        for (Tree member : type.getMembers()) {
            // A record's component is a field and a method. Any other field of a record is static.
            boolean isComponent = type.getKind() == Tree.Kind.RECORD
                    && member instanceof VariableTree
                    && !Declarations.has(member, Modifier.STATIC);
            members.addAll(names(
                    Declarations.name(member),
                    isComponent || member instanceof ClassTree,
                    member instanceof MethodTree));
        }
        return members;
    }

    /** {@code isBoth} is for a name that may stand with or without arguments, as a type's does. */
    private static List<Name> names(String text, boolean isBoth, boolean isMethod) {
        return isBoth ? List.of(new Name(text, false), new Name(text, true)) : List.of(new Name(text, isMethod));
    }
}
