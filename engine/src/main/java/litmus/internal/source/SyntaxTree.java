package litmus.internal.source;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import litmus.internal.javac.session.JavacMessage;
import litmus.internal.javac.session.TreeDetails;
import litmus.internal.language.Construct;
import org.jspecify.annotations.Nullable;

/**
 * What javac's parser makes of a piece of a cell, with positions in the cell's own text. Nothing is resolved, and code
 * with errors gives as much of a tree as the parser could recover. Blocks that are not Java have been rewritten, so
 * {@code SECTION("a") { … }} is an {@code if} statement here.
 *
 * <p>Each call of a factory parses anew, so keep the result.
 */
public final class SyntaxTree {
    private final CodeExcerpt code;
    private final JavaText java;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final List<Tree> roots;
    private final List<Diagnostic<?>> errors;

    private SyntaxTree(
            List<Token> tokens, JavaText java, Function<CompilationUnitTree, List<? extends Tree>> findRoots) {
        SharedJavac.Parsed parsed = SharedJavac.parse(java.toString());
        this.code = new CodeExcerpt(tokens);
        this.java = java;
        this.unit = parsed.unit();
        this.positions = parsed.positions();
        this.errors = parsed.errors();
        this.roots = List.copyOf(findRoots.apply(unit));
    }

    /** Of a test with a block, only the block is parsed. A magic has no trees. */
    public static SyntaxTree of(Part part) {
        Source source = part.source();
        return switch (part.kind()) {
            case MAGIC -> ofStatements(source, List.of());
            case PACKAGE, IMPORT -> parse("", source, part.bareTokens(), ";", SyntaxTree::imports);
            case TYPE, METHOD -> parse("class $ { ", source, part.tokens(), " }", SyntaxTree::wrappedMembers);
            case VARIABLE -> parse("class $ { ", source, part.bareTokens(), "; }", SyntaxTree::wrappedMembers);
            case EXPRESSION ->
                Expressions.isCall(part.bareTokens())
                        ? ofStatements(source, part.tokens())
                        : parse("class $ { Object $ = ", source, part.bareTokens(), "; }", SyntaxTree::value);
            case STATEMENT -> ofStatements(source, part.tokens());
            case TEST -> ofStatements(source, testBody(part));
        };
    }

    /** Parses the text from {@code start} up to {@code end} as statements. The last may lack its semicolon. */
    public static SyntaxTree ofStatements(Source source, int start, int end) {
        try {
            return ofStatements(source, new Lexer(source.text().substring(0, end), start).all());
        } catch (SourceFault unbalanced) {
            return new SyntaxTree(
                    List.of(),
                    new JavaText(source)
                            .add("class $ { { ", start)
                            .copy(start, end)
                            .add("\n; } }", end),
                    SyntaxTree::statements);
        }
    }

    /** The syntax errors of a Java file, in order. */
    public static List<Diagnostic<?>> errorsIn(String file) {
        return SharedJavac.parse(file).errors().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }

    private static SyntaxTree ofStatements(Source source, List<Token> tokens) {
        return parse("class $ { { ", source, tokens, "; } }", SyntaxTree::statements);
    }

    /** The block after {@code TEST_CASE(…)}, or all of a test that has no such block. */
    private static List<Token> testBody(Part test) {
        List<Token> tokens = test.tokens();
        boolean hasHeader = Construct.standsAtTopLevel(test.first().text)
                && tokens.size() > 1
                && tokens.get(1).is("(")
                && test.last().is("}");
        return hasHeader ? tokens.subList(tokens.get(1).span + 2, tokens.size()) : tokens;
    }

    /** {@code before} and {@code after} make a Java file of the tokens, in which {@code findRoots} finds them again. */
    private static SyntaxTree parse(
            String before,
            Source source,
            List<Token> tokens,
            String after,
            Function<CompilationUnitTree, List<? extends Tree>> findRoots) {
        Edits edits;
        try {
            edits = BlockRewriter.edits(tokens, new CompileCheckBlocks(source));
        } catch (SourceFault malformedBlock) {
            edits = new Edits();
        }
        JavaText java = new JavaText(source).add(before, tokens.isEmpty() ? 0 : tokens.get(0).start);
        edits.apply(tokens, java);
        java.add(after, tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end());
        return new SyntaxTree(tokens, java, findRoots);
    }

    private static List<? extends Tree> imports(CompilationUnitTree unit) {
        return Stream.concat(Stream.ofNullable(unit.getPackage()), unit.getImports().stream())
                .toList();
    }

    private static List<? extends Tree> wrappedMembers(CompilationUnitTree unit) {
        return ((ClassTree) unit.getTypeDecls().get(0)).getMembers();
    }

    private static List<? extends Tree> statements(CompilationUnitTree unit) {
        return ((BlockTree) wrappedMembers(unit).get(0))
                .getStatements().stream()
                        .filter(statement -> !(statement instanceof EmptyStatementTree))
                        .toList();
    }

    private static List<? extends Tree> value(CompilationUnitTree unit) {
        return List.of(((VariableTree) wrappedMembers(unit).get(0)).getInitializer());
    }

    /**
     * The outermost trees, in order. A type gives a {@code ClassTree}, a method a {@code MethodTree}, {@code int a, b}
     * two {@code VariableTree}s, and a test its block. A call gives a statement, and any other expression itself.
     */
    public List<Tree> roots() {
        return roots;
    }

    /** The parser's first error, as {@code explain} words it. Later errors may only follow from that one. */
    public Optional<Problem> firstError(BiFunction<Problem, JavacMessage, Problem> explain) {
        return errors.stream()
                .filter(error -> error.getKind() == Diagnostic.Kind.ERROR)
                // A cell's variable is parsed as a field, which could not be declared with var.
                .filter(error -> !error.getCode().equals("compiler.err.restricted.type.not.allowed.here"))
                .findFirst()
                .map(error -> explain.apply(
                        new Problem(java.spanAt((int) error.getPosition()), error.getMessage(Locale.ROOT), ""),
                        JavacMessage.of(error)));
    }

    /** The class, interface, enum or record that a type's part declares, unless its header is beyond repair. */
    public Optional<ClassTree> type() {
        return roots.stream()
                .filter(ClassTree.class::isInstance)
                .map(ClassTree.class::cast)
                .findFirst();
    }

    /** Every tree of this type, at any depth, each before those inside it. */
    public <T extends Tree> List<T> all(Class<T> type) {
        List<T> found = new ArrayList<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (type.isInstance(tree)) {
                    found.add(type.cast(tree));
                }
                return super.scan(tree, null);
            }
        }.scan(roots, null);
        return found;
    }

    /** The offset in the cell's text of the tree's first character, or -1 for a tree without text. */
    public int start(Tree tree) {
        int start = (int) positions.getStartPosition(unit, tree);
        return start < 0 ? -1 : java.origin(start);
    }

    /** The offset in the cell's text just after the tree, or -1 for a tree that the parser made up. */
    public int end(Tree tree) {
        int end = (int) positions.getEndPosition(unit, tree);
        return end < 0 ? -1 : java.originOfEnd(end);
    }

    /** The tree as the user wrote it; empty if the parser made it up. */
    public String text(Tree tree) {
        int start = start(tree);
        return start < 0 || end(tree) < start ? "" : java.source().text().substring(start, end(tree));
    }

    /** The tree's code, without comments and layout. */
    public CodeExcerpt code(Tree tree) {
        return code.between(start(tree), end(tree));
    }

    /** The offset of the name that a type, method, constructor or variable declares. */
    public int nameStart(Tree declaration) {
        int afterModifiers = Declarations.modifiers(declaration).map(this::end).orElse(-1);
        int earliest = Math.max(afterModifiers, java.origin(TreeDetails.caretPosition(declaration)));
        String name = Declarations.name(declaration);
        return Math.max(earliest, code.between(earliest, end(declaration)).offsetOutsideBrackets(name));
    }

    /** The offset of the brace that opens the type's body, or -1 if it has none. */
    public int bodyStart(ClassTree type) {
        return code(type).offsetOutsideBrackets("{");
    }

    /** What stands before the type's body. */
    public CodeExcerpt header(ClassTree type) {
        return code.between(start(type), bodyStart(type));
    }

    /** The members that are written in the type's body. javac lists a record's components as members too. */
    public List<? extends Tree> bodyMembers(ClassTree type) {
        int body = bodyStart(type);
        return type.getMembers().stream().filter(member -> start(member) > body).toList();
    }
}
