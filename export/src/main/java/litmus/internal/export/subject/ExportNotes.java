package litmus.internal.export.subject;

import java.util.ArrayList;
import java.util.List;
import litmus.result.Location;

/** What there is to say of one notebook, by cell: why it cannot be exported, or what was left out. */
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

    public void note(Location place, String remark) {
        notes.add(at(place) + remark);
    }

    public List<String> notes() {
        return notes.stream().distinct().toList();
    }

    /** For a reason that has no place, and after which nothing more can be said. */
    public Refusal refusal(String reason) {
        return new Refusal(at(Location.UNKNOWN) + reason);
    }

    public void throwIfRefused() throws Refusal {
        if (!refusals.isEmpty()) {
            throw new Refusal(refusals);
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
