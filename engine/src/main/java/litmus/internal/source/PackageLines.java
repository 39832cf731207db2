package litmus.internal.source;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import litmus.internal.session.CellFailure;
import litmus.internal.session.MagicCall;
import litmus.internal.value.Names;

/** Reads {@code %package}. It holds for the whole of its cell, and so is read before the cell's parts run. */
public final class PackageLines {
    public static final String MAGIC = "%package";
    /** Stands for the unnamed package. As a keyword, it can name no other. */
    private static final String UNNAMED = "default";

    private static final Pattern WHOLE_LINE =
            Pattern.compile("(?im)^\\h*" + MAGIC + "\\h+([\\w.]+)\\h*;?\\h*(//.*)?\\R");

    private PackageLines() {}

    /** As {@link #namedIn}, for a text that is still being typed, and so may not split. */
    public static Optional<String> inDraft(String text) {
        return WHOLE_LINE
                .matcher(text)
                .results()
                .map(line -> line.group(1).equals(UNNAMED) ? "" : line.group(1))
                .filter(name -> name.isEmpty() || SourceVersion.isName(name))
                .findFirst();
    }

    /** The package that these parts ask for, which is an empty text for the unnamed one. */
    public static Optional<String> namedIn(List<Part> parts) {
        Optional<String> found = Optional.empty();
        for (Part part : parts) {
            Optional<String> name = part.magic().flatMap(PackageLines::namedBy);
            if (name.isPresent() && found.isPresent() && !name.equals(found)) {
                throw CellFailure.usage("A cell is in one package. Start a new cell with this line.", part.location());
            }
            found = found.or(() -> name);
        }
        return found;
    }

    /** Empty for any other magic, and for the bare word. */
    public static Optional<String> namedBy(MagicCall call) {
        return call.name().equalsIgnoreCase(MAGIC) && !call.arguments().isEmpty()
                ? Optional.of(nameIn(call))
                : Optional.empty();
    }

    /** The line that leads to this package. */
    public static String lineFor(String packageName) {
        return MAGIC + " " + (packageName.isEmpty() ? UNNAMED : packageName);
    }

    private static String nameIn(MagicCall call) {
        String name = call.arguments().replaceFirst("\\s*;?\\s*(//.*)?$", "");
        if (name.equals(UNNAMED)) {
            return "";
        }
        if (!SourceVersion.isName(name) || name.contains("$")) {
            throw call.failure("\"" + name + "\" cannot name a package. Write it as in %package com.example.shop");
        }
        boolean isJdks = name.matches("java(\\..*)?")
                || ModuleLayer.boot().modules().stream()
                        .anyMatch(module -> module.getPackages().contains(name));
        if (isJdks || name.matches("(litmus|" + Names.SESSION_PACKAGE + ")(\\..*)?")) {
            throw call.failure("The package " + name + " belongs to " + (isJdks ? "the JDK" : "Litmus")
                    + ", and no other code can be put in it.");
        }
        return name;
    }
}
