package litmus.internal.picture;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Boxes that have their places relative to each other. Two may share a place if no picture shows both. */
record Cluster(List<Member> members) {
    /** An object's room, and the indexes of the first and the last picture that show it. */
    record Member(int id, Rect room, int first, int last) {
        boolean livesWith(Member other) {
            return first <= other.last && other.first <= last;
        }
    }

    static final Cluster EMPTY = new Cluster(List.of());

    /** The room of the object that the others hang from. */
    Rect head() {
        return members.get(0).room();
    }

    Rect bounds() {
        return members.stream().map(Member::room).reduce(Rect::union).orElse(new Rect(0, 0, 0, 0));
    }

    Cluster moved(int right, int down) {
        return new Cluster(members.stream()
                .map(each -> new Member(each.id(), each.room().moved(right, down), each.first(), each.last()))
                .toList());
    }

    /** With the top left corner of its bounds there. */
    Cluster at(int x, int y) {
        Rect bounds = bounds();
        return moved(x - bounds.x(), y - bounds.y());
    }

    Cluster with(Cluster other) {
        return new Cluster(
                Stream.concat(members.stream(), other.members.stream()).toList());
    }

    /** Adds the other at the left edge {@code x}, in the highest band from {@code y} down that is free while it lives. */
    Cluster stack(Cluster other, int x, int y, int gap) {
        int height = other.bounds().height();
        int top = y;
        List<Rect> taken = members.stream()
                .filter(member -> other.members.stream().anyMatch(member::livesWith))
                .map(Member::room)
                .sorted(Comparator.comparingInt(Rect::y))
                .toList();
        for (Rect room : taken) {
            if (room.y() < top + height + gap) {
                top = Math.max(top, room.bottom() + gap);
            }
        }
        return with(other.at(x, top));
    }

    /** The other, moved sideways until it lies just right of this one at every height, as subtrees do. */
    Cluster beside(Cluster other, int gap) {
        int shift = members.isEmpty() ? 0 : head().x() - other.head().x();
        for (Member left : members) {
            for (Member right : other.members) {
                if (left.livesWith(right)
                        && left.room().y() < right.room().bottom() + gap
                        && right.room().y() < left.room().bottom() + gap) {
                    shift = Math.max(
                            shift, left.room().right() + gap - right.room().x());
                }
            }
        }
        return other.moved(shift, 0);
    }
}
