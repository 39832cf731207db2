package litmus.export;

import java.util.ArrayList;
import java.util.List;
import litmus.result.Location;

/** What there is to say of one notebook, by cell: why it cannot be exported, or what was left out. */
final class Remarks {
    private final String file;
    private final List<String> refusals = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    Remarks(String file) {
        this.file = file;
    }

    void refuse(Location place, String reason) {
        refusals.add(at(place) + reason);
    }

    void note(Location place, String remark) {
        notes.add(at(place) + remark);
    }

    List<String> notes() {
        return notes.stream().distinct().toList();
    }

    void throwIfRefused() throws Refusal {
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
