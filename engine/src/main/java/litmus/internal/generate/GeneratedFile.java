package litmus.internal.generate;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import litmus.internal.processor.AnnotationProcessors;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.source.Token;
import litmus.result.Location;

/** Reads a generated source file as declarations that a cell could hold. */
public final class GeneratedFile {
    private static final String MARK = " (generated)";

    private GeneratedFile() {}

    public static boolean holds(Part part) {
        return part.location().file().endsWith(MARK);
    }

    /** Its types, with each imported name written in full, because an import would hold for the whole session. */
    public static List<Part> typesIn(String path, String text, String packageName, AnnotationProcessors classPath) {
        // Without the time at which it was written, a file that has not changed is seen to be the same.
        String undated = text.replaceAll("(@(?:[\\w.]+\\.)?Generated\\([^)]*\\bdate\\s*=\\s*)\"[^\"]*\"", "$1\"\"");
        Source source = new Source(undated, Location.inFile(path + MARK, 1));
        List<Part> parts = Splitter.split(source, name -> false);
        List<String> imports = parts.stream()
                .filter(part -> part.kind() == Part.Kind.IMPORT)
                .map(part -> part.bareTokens().stream()
                        .skip(1)
                        .map(Token::text)
                        .filter(word -> !word.equals("static"))
                        .collect(joining()))
                .toList();
        StringBuilder qualified = new StringBuilder();
        int copied = 0;
        for (Part type : types(parts)) {
            Token previous = type.first();
            for (Token token : type.tokens()) {
                Optional<String> inFull = previous.is(".") || previous.is("::")
                        ? Optional.empty()
                        : inFull(token.text(), imports, classPath);
                if (inFull.isPresent()) {
                    qualified.append(source.text(), copied, token.start()).append(inFull.get());
                    copied = token.end();
                }
                previous = token;
            }
        }
        qualified.append(source.text().substring(copied));
        return types(Splitter.split(new Source(qualified.toString(), source.locate(0), packageName), name -> false));
    }

    private static Optional<String> inFull(String name, List<String> imports, AnnotationProcessors classPath) {
        return imports.stream()
                .filter(each -> SourceVersion.isIdentifier(name))
                .sorted(Comparator.comparing(each -> each.endsWith("*")))
                .filter(each -> each.endsWith("." + name)
                        || (each.endsWith("*") && classPath.hasClass(each.replace("*", name))))
                .map(each -> each.replace("*", name))
                .findFirst();
    }

    private static List<Part> types(List<Part> parts) {
        return parts.stream().filter(part -> part.kind() == Part.Kind.TYPE).toList();
    }
}
