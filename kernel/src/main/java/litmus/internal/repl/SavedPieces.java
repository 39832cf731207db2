package litmus.internal.repl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.repl.Piece.Role;

/** Chooses and orders the pieces whose replay gives the session's verdicts. */
final class SavedPieces {
    private SavedPieces() {}

    /** The text of each cell to save. */
    static List<String> cells(List<Piece> typed) {
        List<String> cells = new ArrayList<>();
        Piece previous = null;
        for (Piece piece : withoutUnneeded(inReplayOrder(typed))) {
            boolean joins = previous != null
                    && previous.entry() == piece.entry()
                    && !piece.follows()
                    && !piece.text().startsWith("%%")
                    && !previous.text().startsWith("%%");
            cells.add(joins ? cells.remove(cells.size() - 1) + "\n" + piece.text() : piece.text());
            previous = piece;
        }
        return cells;
    }

    /** A test goes where it last ran, and so sees what it saw then, but it passes no end of its scope and no drop. */
    private static List<Piece> inReplayOrder(List<Piece> typed) {
        List<Piece> placed = new ArrayList<>(typed);
        Map<String, Integer> lastBeforeDrop = new HashMap<>();
        int scopeEnd = Integer.MAX_VALUE;
        for (int index = placed.size() - 1; index >= 0; index--) {
            Piece piece = placed.get(index);
            scopeEnd = piece.role() == Role.SCOPE ? piece.entry() - 1 : scopeEnd;
            if (piece.role() == Role.DROP) {
                piece.names().forEach(name -> lastBeforeDrop.put(name, piece.entry() - 1));
            } else if (piece.role() == Role.TESTS) {
                int latest = piece.names().stream()
                        .mapToInt(name -> lastBeforeDrop.getOrDefault(name, Integer.MAX_VALUE))
                        .reduce(scopeEnd, Math::min);
                placed.set(index, piece.after(Math.min(piece.entry(), latest)));
            }
        }
        placed.sort(Comparator.comparingInt(Piece::entry).thenComparing(Piece::follows));
        return placed;
    }

    /** A dead declaration is needed if something that ran could reach it before it was replaced. */
    private static List<Piece> withoutUnneeded(List<Piece> pieces) {
        Map<String, List<Piece>> standing = new HashMap<>();
        Set<Piece> needed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Piece piece : pieces) {
            if (piece.runsCode()) {
                needed.addAll(reached(piece, standing));
            }
            for (String name : piece.names()) {
                List<Piece> same = standing.computeIfAbsent(name, unused -> new ArrayList<>());
                if (piece.role() == Role.DROP) {
                    if (same.stream().anyMatch(old -> old.role() != Role.DEAD || needed.contains(old))) {
                        needed.add(piece);
                        // Without them, the drop could take a test of the same name.
                        needed.addAll(same);
                    }
                    same.clear();
                } else {
                    same.removeIf(old -> old.parameters().equals(piece.parameters()));
                    same.add(piece);
                }
            }
        }
        return pieces.stream()
                .filter(piece -> (piece.role() != Role.DEAD && piece.role() != Role.DROP) || needed.contains(piece))
                .toList();
    }

    private static Set<Piece> reached(Piece from, Map<String, List<Piece>> standing) {
        Set<Piece> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Piece> unread = new ArrayDeque<>(List.of(from)); !unread.isEmpty(); ) {
            for (String word : unread.pop().words()) {
                standing.getOrDefault(word, List.of()).stream()
                        .filter(reached::add)
                        .forEach(unread::push);
            }
        }
        return reached;
    }
}
