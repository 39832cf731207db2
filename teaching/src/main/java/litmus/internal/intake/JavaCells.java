package litmus.internal.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.internal.source.SupertypeOrder;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.Token;
import litmus.result.Location;

/**
 * Turns a student's {@code .java} files into cells. A session has one package, so the student's own packages are taken out
 * of the text. Every line keeps its number. Only tokens and trees are used, as this runs outside the sandbox.
 */
final class JavaCells {
    /** A double prime, which Java takes for a letter. It tells apart types of one name from different packages. */
    private static final String MARK = "\u02ba";

    /** The name in the session of each top-level type, by its full name. */
    private final Map<String, String> types = new HashMap<>();

    private final Map<String, Set<String>> importableMembers = new HashMap<>();
    private final Set<String> packages = new HashSet<>();

    /** It has no parts if its brackets or quotes are unbalanced, which grading reports. */
    private record Unit(JavaFile file, String text, List<Part> parts) {
        Stream<Part> partsOf(Part.Kind kind) {
            return parts.stream().filter(part -> part.kind() == kind);
        }

        String fullName(String type) {
            return file.packageName().isEmpty() ? type : file.packageName() + "." + type;
        }
    }

    private JavaCells() {}

    static List<NotebookCell> of(List<JavaFile> files, BiFunction<String, Location, String> repair)
            throws UnreadableFile {
        JavaCells program = new JavaCells();
        List<Unit> units = new ArrayList<>();
        for (JavaFile file : files) {
            String text = repair.apply(
                    file.upload().text(),
                    Location.inFile(Upload.asPath(file.upload().ownName()).toString(), 1));
            units.add(new Unit(file, text, partsOf(text)));
        }
        units.forEach(program::declare);
        List<NotebookCell> cells = new ArrayList<>();
        for (Unit unit : supertypesFirst(units)) {
            Path name = Upload.asPath(unit.file().upload().ownName());
            for (NotebookCell cell :
                    Format.JAVA.parse(name, program.withoutPackages(unit)).cells()) {
                cells.add(new NotebookCell(cells.size(), cell.number(), cell.source(), cell.start(), cell.json()));
            }
        }
        return cells;
    }

    private static List<Part> partsOf(String text) {
        try {
            return Splitter.split(new Source(text, Location.UNKNOWN), name -> false);
        } catch (SourceFault unbalanced) {
            return List.of();
        }
    }

    private static Set<Unit> supertypesFirst(List<Unit> units) {
        Map<Part, Unit> homes = new LinkedHashMap<>();
        units.forEach(unit -> unit.partsOf(Part.Kind.TYPE).forEach(type -> homes.put(type, unit)));
        Set<Unit> ordered = new LinkedHashSet<>();
        SupertypeOrder.supertypesFirst(List.copyOf(homes.keySet()))
                .forEach(type -> ordered.add(requireNonNull(homes.get(type))));
        ordered.addAll(units);
        return ordered;
    }

    private void declare(Unit unit) {
        packages.add(unit.file().packageName());
        if (unit.parts().isEmpty() && !unit.file().type().isEmpty()) {
            declare(unit, unit.file().type());
        }
        unit.partsOf(Part.Kind.TYPE).forEach(part -> {
            declare(unit, part.name());
            SyntaxTree.of(part)
                    .type()
                    .ifPresent(type -> importableMembers.put(
                            unit.fullName(part.name()),
                            type.getMembers().stream()
                                    .filter(member -> member instanceof ClassTree
                                            || Declarations.has(member, Modifier.STATIC)
                                            || (member instanceof VariableTree
                                                    && type.getKind() == Tree.Kind.INTERFACE))
                                    .map(Declarations::name)
                                    .collect(toSet())));
        });
    }

    private void declare(Unit unit, String type) {
        String name = type;
        while (types.containsValue(name)) {
            name += MARK;
        }
        types.putIfAbsent(unit.fullName(type), name);
    }

    private String withoutPackages(Unit unit) {
        Map<String, String> meanings = new HashMap<>();
        List<Part> dropped = new ArrayList<>(unit.partsOf(Part.Kind.PACKAGE).toList());
        // As in Java, an import by name wins over the file's own package, and that over an import with a star.
        unit.partsOf(Part.Kind.IMPORT)
                .filter(part -> imported(part).endsWith("*") && resolve(imported(part), meanings))
                .forEach(dropped::add);
        resolve(unit.fullName("*"), meanings);
        unit.partsOf(Part.Kind.IMPORT)
                .filter(part -> !imported(part).endsWith("*") && resolve(imported(part), meanings))
                .forEach(dropped::add);
        Set<String> declaredHere = declaredInside(unit);
        meanings.entrySet().removeIf(entry -> entry.getValue().contains(".") && declaredHere.contains(entry.getKey()));

        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Part part : unit.parts()) {
            List<Token> tokens = part.tokens();
            for (int at = 0; at < tokens.size(); at++) {
                int last = at;
                String replacement = null;
                if (dropped.contains(part)) {
                    last = tokens.size() - 1;
                    replacement = "";
                } else if (part.kind() != Part.Kind.IMPORT && tokens.get(at).isWord() && !isMember(tokens, at)) {
                    last = endOfOwnType(tokens, at);
                    replacement = last > at
                            ? types.get(spelling(tokens.subList(at, last + 1)))
                            : meanings.get(tokens.get(at).text());
                }
                if (replacement != null) {
                    int start = tokens.get(at).start();
                    text.append(unit.text(), copied, start).append(replacement);
                    copied = tokens.get(last).end();
                    text.append(unit.text().substring(start, copied).replaceAll("[^\n]", ""));
                    at = last;
                }
            }
        }
        return text.append(unit.text().substring(copied)).toString();
    }

    /** Notes what an import's simple names mean. Returns false if the session can take the import as it is. */
    private boolean resolve(String imported, Map<String, String> meanings) {
        String owner = ownerOf(imported);
        String name = simpleName(imported);
        if (name.equals("*")) {
            types.forEach((full, inSession) -> {
                if (ownerOf(full).equals(owner)) {
                    meanings.put(simpleName(full), inSession);
                }
            });
            importableMembers
                    .getOrDefault(owner, Set.of())
                    .forEach(member -> meanings.put(member, types.get(owner) + "." + member));
            return packages.contains(owner) || types.containsKey(owner);
        }
        for (String type = imported; !type.isEmpty(); type = ownerOf(type)) {
            if (types.containsKey(type)) {
                meanings.put(name, types.get(type) + imported.substring(type.length()));
                return true;
            }
        }
        // One file may import java.util.List while another declares a List of its own.
        if (types.containsValue(name)) {
            meanings.put(name, imported);
            return true;
        }
        return packages.contains(owner);
    }

    /** The index of the last token of a name such as {@code shop.model.Item}, or {@code start} if none begins there. */
    private int endOfOwnType(List<Token> tokens, int start) {
        for (int end = start + 2; end < tokens.size() && tokens.get(end - 1).is("."); end += 2) {
            if (types.containsKey(spelling(tokens.subList(start, end + 1)))) {
                return end;
            }
        }
        return start;
    }

    /** Whether it follows a dot or {@code ::}, where a name takes no qualifier. */
    private static boolean isMember(List<Token> tokens, int at) {
        String before = spelling(tokens.subList(Math.max(0, at - 2), at));
        return (before.endsWith(".") && !before.equals("..")) || before.equals("::");
    }

    private static Set<String> declaredInside(Unit unit) {
        return unit.partsOf(Part.Kind.TYPE)
                .flatMap(part -> SyntaxTree.of(part).all(Tree.class).stream())
                .map(Declarations::name)
                .collect(toSet());
    }

    private static String imported(Part part) {
        return spelling(part.bareTokens().stream()
                .skip(1)
                .filter(token -> !token.is("static"))
                .toList());
    }

    private static String spelling(List<Token> tokens) {
        return tokens.stream().map(Token::text).collect(joining());
    }

    private static String ownerOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    private static String simpleName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
