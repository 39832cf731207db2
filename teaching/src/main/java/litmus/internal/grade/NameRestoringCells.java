package litmus.internal.grade;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.compile.DefaultImports;
import litmus.internal.session.Definition;
import litmus.internal.value.Names;

/** The cells that run between a student's code and the tests, so that the tests' names mean what they do in the master. */
final class NameRestoringCells {
    private static final Pattern OF_THE_JDK = Pattern.compile("(static )?javax?\\..*");

    private NameRestoringCells() {}

    /** {@link Renaming} has dealt with the student's own text. These deal with their imports and the files they load. */
    static List<String> cells(
            List<Definition> definitions, MasterTests masterTests, ReservedNames reservedNames, boolean loadsFiles) {
        Set<String> cells = new LinkedHashSet<>();
        List<String> imports = new ArrayList<>();
        for (Definition definition : definitions) {
            if (definition.kind() == Definition.Kind.IMPORT) {
                imports.add(definition.signature().substring("import ".length()));
            } else if (reservedNames.reserved().contains(definition.name())
                    || usesHiddenHelper(definition, reservedNames)) {
                cells.add("%drop " + definition.name());
            }
        }
        imports.removeAll(masterTests.imports());
        for (String text : imports) {
            boolean mayBeOwnCode = loadsFiles || text.contains(Names.SESSION_PACKAGE + ".");
            if (OF_THE_JDK.matcher(text).matches()) {
                disambiguatingImports(text, imports, reservedNames).forEach(cells::add);
            } else if (reservedNames.reserved().contains(simpleName(text)) || (text.endsWith("*") && mayBeOwnCode)) {
                cells.add("%drop " + text.replaceFirst("^static ", ""));
            }
        }
        masterTests.imports().forEach(text -> cells.add("import " + text + ";"));
        return List.copyOf(cells);
    }

    /** Whether it waits for a name that a hidden helper has. It would start to work once the master declares that. */
    private static boolean usesHiddenHelper(Definition definition, ReservedNames reservedNames) {
        return definition.lacks().stream()
                .map(lack -> lack.replaceFirst("^\\w+ ([^(]*).*", "$1"))
                .anyMatch(reservedNames.hiddenHelpers()::contains);
    }

    /** After {@code import java.awt.*}, the tests' {@code List} would be ambiguous. Importing it by name settles that. */
    private static Stream<String> disambiguatingImports(
            String onDemand, List<String> imports, ReservedNames reservedNames) {
        if (!onDemand.endsWith("*") || DefaultImports.CLASSIC.contains(onDemand)) {
            return Stream.empty();
        }
        return reservedNames.reserved().stream()
                .sorted()
                .filter(name -> isInJdk(onDemand.replace("*", name)))
                .filter(name ->
                        imports.stream().map(NameRestoringCells::simpleName).noneMatch(name::equals))
                .flatMap(name -> DefaultImports.CLASSIC.stream().map(usual -> usual.replace("*", name)))
                .filter(NameRestoringCells::isInJdk)
                .map(type -> "import " + type + ";");
    }

    private static boolean isInJdk(String type) {
        return ClassLoader.getPlatformClassLoader().getResource(type.replace('.', '/') + ".class") != null;
    }

    private static String simpleName(String anImport) {
        return anImport.substring(anImport.lastIndexOf('.') + 1);
    }
}
