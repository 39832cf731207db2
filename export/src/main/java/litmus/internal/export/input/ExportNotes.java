package litmus.internal.export.input;

import java.util.ArrayList;
import java.util.List;
import litmus.result.Location;

/** What to tell the user about one notebook, by cell: why it cannot be exported, or what was left out. */
public final class ExportNotes {
    private final String file;
    private final List<String> refusals = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    public ExportNotes(String file) {
        this.file = file;
    }

    public void refuse(Location place, String reason) {
        refusals.add(at(place) + reason);
    }

    public void note(Location place, String note) {
        notes.add(at(place) + note);
    }

    public List<String> notes() {
        return notes.stream().distinct().toList();
    }

    /** For a reason that belongs to no cell, and that stops the export at once. */
    public ExportRefusal refusal(String reason) {
        return new ExportRefusal(at(Location.UNKNOWN) + reason);
    }

    public void throwIfRefused() throws ExportRefusal {
        if (!refusals.isEmpty()) {
            throw new ExportRefusal(refusals);
        }
    }

    private String at(Location place) {
        if (place.equals(Location.UNKNOWN)) {
            return file + ": ";
        }
        boolean isOwn = !place.file().isEmpty() && file.endsWith(place.file());
        return file + ", " + (isOwn ? "line " + place.line() : place) + ": ";
    }
}
