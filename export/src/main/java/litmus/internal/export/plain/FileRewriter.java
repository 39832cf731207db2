package litmus.internal.export.plain;

import static litmus.internal.export.plain.TreePaths.child;
import static litmus.internal.export.plain.TreePaths.outer;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LineMap;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.program.AttributedSources;
import litmus.internal.export.program.SourceFile;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.TextEdits;
import litmus.result.Location;

/** Rewrites one attributed source file by rules, each of which may replace any tree.  */
final class FileRewriter {
    final SourceFile file;
    final Trees trees;
    final Types types;
    final Elements elements;
    final FileImports imports;
    final CodeMeanings meanings;

    private final TreePath root;
    private final ExportNotes notes;
    private final List<Rule> rules = new ArrayList<>();
    private final Map<Tree, Optional<String>> replacements = new HashMap<>();
    private final Set<String> words;
    private final Map<Tree, JavaNames> localNames = new HashMap<>();
    private final Set<String> addedMembers = new LinkedHashSet<>();

    /** Gives a tree's new text, which starts at the left margin. An empty text removes a statement. */
    interface Rule {
        Optional<String> rewrite(TreePath path);
    }

    FileRewriter(SourceFile file, CompilationUnitTree unit, AttributedSources sources, ExportNotes notes) {
        this.file = file;
        this.notes = notes;
        trees = sources.trees();
        types = sources.task().getTypes();
        elements = sources.task().getElements();
        root = new TreePath(unit);
        words = JavaCode.words(file.text());
        imports = new FileImports(file, root, sources);
        meanings = new CodeMeanings(root, sources);
    }

    SourceFile rewrite(List<Rule> chosen) {
        rules.addAll(chosen);
        TreePath type = child(root, root.getCompilationUnit().getTypeDecls().get(0));
        TextEdits edits = editsInside(type);
        if (!addedMembers.isEmpty()) {
            edits.insert(end(type) - 1, "\n" + JavaCode.indent(String.join("\n\n", addedMembers)) + "\n");
        }
        List<? extends ImportTree> old = root.getCompilationUnit().getImports();
        int bodyStart = old.isEmpty()
                ? SourceFile.head(file.packageName(), Set.of()).length()
                : end(child(root, old.get(old.size() - 1))) + 1;
        String body = edits.applyTo(file.text(), bodyStart, file.text().length());
        String head = imports.headFor(body);
        NavigableMap<Long, Location> origins = new TreeMap<>();
        LineMap lines = root.getCompilationUnit().getLineMap();
        file.origins().forEach((line, location) -> {
            int start = Math.max(bodyStart, (int) lines.getStartPosition(line));
            origins.put(
                    (head + edits.applyTo(file.text(), bodyStart, start) + ".")
                            .lines()
                            .count(),
                    location);
        });
        return new SourceFile(file.packageName(), file.name(), file.isTest(), (head + body).stripLeading(), origins);
    }

    /** The tree's new text. */
    String code(TreePath path) {
        return replacement(path).orElseGet(() -> inside(path));
    }

    /** The tree's own text, with what is inside it rewritten. */
    String inside(TreePath path) {
        return JavaCode.movedLeft(
                file.text(), start(path), editsInside(path).applyTo(file.text(), start(path), end(path)));
    }

    /** As the target of a call, or as the operand of a cast or an operator. */
    String operand(TreePath path) {
        Tree tree = path.getLeaf();
        boolean isPrimary = tree instanceof IdentifierTree
                || tree instanceof MemberSelectTree
                || tree instanceof MethodInvocationTree
                || tree instanceof ArrayAccessTree
                || tree instanceof ParenthesizedTree
                || tree instanceof NewClassTree
                || (tree instanceof LiteralTree && !code(path).contains("\n"));
        return isPrimary ? code(path) : "(" + code(path) + ")";
    }

    /** The new text of a block's statements, at the left margin. */
    String statements(TreePath block) {
        String text = code(block);
        return JavaCode.unindent(text.substring(1, text.length() - 1));
    }

    private TextEdits editsInside(TreePath outer) {
        TextEdits edits = new TextEdits();
        String text = file.text();
        AttributedSources.walk(outer, path -> {
            Optional<String> replacement =
                    path.getLeaf().equals(outer.getLeaf()) ? Optional.empty() : replacement(path);
            replacement.ifPresent(code -> edits.replace(
                    code.isEmpty() ? endOfCodeBefore(start(path)) : start(path),
                    end(path),
                    JavaCode.alignedAt(text, start(path), code)));
            return replacement.isEmpty();
        });
        return edits;
    }

    private int endOfCodeBefore(int offset) {
        int end = offset;
        while (Character.isWhitespace(file.text().charAt(end - 1))) {
            end--;
        }
        return end;
    }

    private Optional<String> replacement(TreePath path) {
        Optional<String> known = replacements.get(path.getLeaf());
        if (known == null) {
            known = Optional.empty();
            // javac adds trees of its own, which have no text.
            for (int index = 0;
                    index < rules.size() && known.isEmpty() && start(path) >= 0 && end(path) > start(path);
                    index++) {
                known = rules.get(index).rewrite(path);
            }
            replacements.put(path.getLeaf(), known);
        }
        return known;
    }

    void refuse(TreePath path, String reason) {
        notes.refuse(file.originOf(root.getCompilationUnit().getLineMap().getLineNumber(start(path))), reason);
    }

    /** Adds a member to the end of the file's class, once. */
    void addMember(String text) {
        addedMembers.add(text);
    }

    /** A name that nothing in the file has, nor another that was made up for the same method. */
    String newName(String wanted, TreePath place) {
        Tree method = outer(place, MethodTree.class)
                .reduce((inner, outer) -> outer)
                .orElse(root)
                .getLeaf();
        return localNames.computeIfAbsent(method, key -> new JavaNames(words)).take(wanted, "");
    }

    /** A name for a member, which is the same each time. */
    String memberName(String wanted) {
        return new JavaNames(words).take(wanted, "");
    }

    String text(TreePath path) {
        return file.text().substring(start(path), end(path));
    }

    int start(TreePath path) {
        return (int) trees.getSourcePositions().getStartPosition(root.getCompilationUnit(), path.getLeaf());
    }

    int end(TreePath path) {
        return (int) trees.getSourcePositions().getEndPosition(root.getCompilationUnit(), path.getLeaf());
    }
}
