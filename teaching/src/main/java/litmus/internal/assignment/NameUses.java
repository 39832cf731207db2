package litmus.internal.assignment;

import static java.util.stream.Collectors.toCollection;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import litmus.internal.code.CodeName;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;
import org.jspecify.annotations.Nullable;

/** How one part uses each of its words, as far as syntax tells. A word that the parser lost may be anything. */
final class NameUses extends TreeScanner<@Nullable Void, @Nullable Void> {
    static final int ANY_ARITY = -1;
    private static final Set<Tree.Kind> SCOPES = Set.of(
            Tree.Kind.METHOD,
            Tree.Kind.BLOCK,
            Tree.Kind.LAMBDA_EXPRESSION,
            Tree.Kind.FOR_LOOP,
            Tree.Kind.ENHANCED_FOR_LOOP,
            Tree.Kind.CATCH,
            Tree.Kind.TRY);

    private static final Pattern QUOTING =
            Pattern.compile("(CHECK|REQUIRE)_CODE|uses|forName|get(Declared)?(Method|Field)");

    /** What a word does. */
    enum Role {
        CALL,
        /** It names a variable or a type. */
        VALUE,
        /** It declares a method of a class, which may override another or be overridden. */
        OVERRIDABLE,
        /** It stands in a string, for {@code CHECK_CODE} or for reflection. */
        QUOTED,
        UNKNOWN
    }

    /** Where the meaning of a word is to be found. */
    enum Reach {
        /** It follows a dot. */
        QUALIFIED,
        /** A class around it has a member of this name. */
        OWN_CLASS,
        OUTSIDE
    }

    record Use(String name, Role role, int arity, Reach reach, Part part) {}

    private record Scope(boolean isClass, Set<String> variables, Set<String> methods) {}

    private final Part part;
    private final SyntaxTree syntax;
    private final Map<Integer, Use> uses = new HashMap<>();
    private final Set<Integer> understood = new HashSet<>();
    private final Deque<Scope> scopes = new ArrayDeque<>();

    private NameUses(Part part) {
        this.part = part;
        this.syntax = SyntaxTree.of(part);
    }

    /** By offset. Local variables and the names of declarations are left out. */
    static Map<Integer, Use> in(Part part) {
        NameUses found = new NameUses(part);
        found.scopes.push(new Scope(false, new HashSet<>(), Set.of()));
        found.scan(found.syntax.roots(), null);
        for (Token token : part.tokens()) {
            if (token.isWord() && !found.understood.contains(token.start())) {
                found.note(token.start(), token.text(), Role.UNKNOWN, ANY_ARITY, Reach.OUTSIDE);
            }
        }
        return found.uses;
    }

    /** The names in the string arguments of the calls that take the name of some code. */
    static List<Use> quotedIn(Part part, IntPredicate isGiven) {
        List<Use> quoted = new ArrayList<>();
        List<Token> tokens = part.tokens();
        for (int at = 0; at + 2 < tokens.size(); at++) {
            if (tokens.get(at + 1).is("(")
                    && QUOTING.matcher(tokens.get(at).text()).matches()
                    && isGiven.test(tokens.get(at).start())) {
                Tokens.arguments(Tokens.inside(tokens, at + 1)).stream()
                        .flatMap(argument -> Tokens.string(argument).stream())
                        .flatMap(text -> new CodeName(text).segments().stream())
                        .forEach(name -> quoted.add(new Use(name, Role.QUOTED, ANY_ARITY, Reach.OUTSIDE, part)));
            }
        }
        return quoted;
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree instanceof ClassTree type) {
            understood.add(syntax.nameStart(type));
            scopes.push(new Scope(true, namesOf(type, VariableTree.class), namesOf(type, MethodTree.class)));
        } else if (tree != null && SCOPES.contains(tree.getKind())) {
            scopes.push(new Scope(false, new HashSet<>(), Set.of()));
        } else {
            return super.scan(tree, null);
        }
        super.scan(tree, null);
        scopes.pop();
        return null;
    }

    private static Set<String> namesOf(ClassTree type, Class<? extends Tree> kind) {
        return type.getMembers().stream()
                .filter(kind::isInstance)
                .map(Declarations::name)
                .collect(toCollection(HashSet::new));
    }

    @Override
    public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
        super.visitVariable(variable, null);
        understood.add(syntax.nameStart(variable));
        scopes.getFirst().variables().add(Declarations.name(variable));
        return null;
    }

    @Override
    public @Nullable Void visitMethod(MethodTree method, @Nullable Void unused) {
        understood.add(syntax.nameStart(method));
        if (!syntax.roots().contains(method)) {
            note(
                    syntax.nameStart(method),
                    Declarations.name(method),
                    Role.OVERRIDABLE,
                    method.getParameters().size(),
                    Reach.QUALIFIED);
        }
        return super.visitMethod(method, null);
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
        noteName(call.getMethodSelect(), Role.CALL, call.getArguments().size());
        return super.visitMethodInvocation(call, null);
    }

    /** The constructor is called by the name of its class, where the {@code new} stands. */
    @Override
    public @Nullable Void visitNewClass(NewClassTree creation, @Nullable Void unused) {
        String type = Declarations.simpleName(creation.getIdentifier());
        int start = syntax.start(creation);
        if (part.source().text().startsWith("new", Math.max(0, start))) {
            note(start, type, Role.CALL, creation.getArguments().size(), Reach.QUALIFIED);
        }
        return super.visitNewClass(creation, null);
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
        boolean isNew = reference.getMode() == MemberReferenceTree.ReferenceMode.NEW;
        String name = isNew
                ? Declarations.simpleName(reference.getQualifierExpression())
                : reference.getName().toString();
        note(syntax.end(reference) - (isNew ? "new" : name).length(), name, Role.CALL, ANY_ARITY, Reach.QUALIFIED);
        return super.visitMemberReference(reference, null);
    }

    @Override
    public @Nullable Void visitAnnotation(AnnotationTree annotation, @Nullable Void unused) {
        // Its elements look like variables and are methods, so they stay unknown.
        return null;
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree identifier, @Nullable Void unused) {
        noteName(identifier, Role.VALUE, ANY_ARITY);
        return null;
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
        noteName(select, Role.VALUE, ANY_ARITY);
        return super.visitMemberSelect(select, null);
    }

    private void noteName(Tree tree, Role role, int arity) {
        String name = Declarations.simpleName(tree);
        int offset = syntax.end(tree) - name.length();
        if (understood.contains(offset) || !part.source().text().startsWith(name, offset)) {
            return;
        }
        Scope declaring = scopes.stream()
                .filter(scope -> (role == Role.CALL ? scope.methods() : scope.variables()).contains(name))
                .findFirst()
                .orElse(null);
        if (tree instanceof MemberSelectTree) {
            note(offset, name, role, arity, Reach.QUALIFIED);
        } else if (declaring == null || declaring.isClass()) {
            note(offset, name, role, arity, declaring == null ? Reach.OUTSIDE : Reach.OWN_CLASS);
        }
        understood.add(offset);
    }

    private void note(int offset, String name, Role role, int arity, Reach reach) {
        understood.add(offset);
        uses.put(offset, new Use(name, role, arity, reach, part));
    }
}
