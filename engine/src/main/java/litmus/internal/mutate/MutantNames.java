package litmus.internal.mutate;

import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.link.Recompilable;

/** The names that the user asked to have mutated, and which of them turned out to exist. */
final class MutantNames {
    private final List<String> names;
    private final Set<String> topLevel;
    private final Set<String> unmatched;

    /** No names stand for all the code. */
    MutantNames(List<String> names, List<Recompilable.Piece> pieces) {
        this.names = names;
        this.topLevel = pieces.stream()
                .filter(piece -> !piece.isFile())
                .map(Recompilable.Piece::name)
                .collect(toSet());
        this.unmatched = new LinkedHashSet<>(names);
    }

    /** From its text alone, which spares javac the others. */
    boolean mayBeIn(Recompilable.Piece piece) {
        String text = piece.text().toString();
        return names.isEmpty()
                || names.stream()
                        .anyMatch(name -> isFile(piece, name)
                                || (isTopLevel(name)
                                        ? !piece.isFile() && piece.name().equals(name.split("\\.")[0])
                                        : Stream.of(name.split("\\.")).allMatch(text::contains)));
    }

    /** Whether a name leads to this declaration, such as {@code shop.Cart.total}, or to something around it. */
    boolean choose(Recompilable.Piece piece, String owner) {
        boolean isChosen = names.isEmpty();
        for (String name : names) {
            int at = ("." + owner + ".").indexOf("." + name + ".");
            if (isFile(piece, name) || (isTopLevel(name) ? at == 0 && !piece.isFile() : at >= 0)) {
                unmatched.remove(name);
                isChosen = true;
            }
        }
        return isChosen;
    }

    Optional<String> firstUnmatched() {
        return unmatched.stream().findFirst();
    }

    /** A cell's own {@code size} hides the members that have that name. */
    private boolean isTopLevel(String name) {
        return topLevel.contains(name.split("\\.", -1)[0]);
    }

    private static boolean isFile(Recompilable.Piece piece, String name) {
        return piece.isFile() && ("/" + piece.text().source().locate(0).file()).endsWith("/" + name);
    }
}
