package litmus.internal.heap;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Content;
import litmus.internal.heap.HeapSnapshot.Frame;
import litmus.internal.heap.HeapSnapshot.Slot;
import org.jspecify.annotations.Nullable;

/** Takes snapshots in which an object keeps its id. It keeps no object alive. */
public final class HeapRecorder {
    /** The name of a frame's last variable, when that is the result of the call. */
    public static final String RETURNED = "returns";

    public static final int MOST_OBJECTS = 60;
    /** Of one object's fields, and of its elements. */
    public static final int MOST_SLOTS = 32;

    public static final int MOST_REFERENCES = 200;
    /** Of one frame. */
    public static final int MOST_VARIABLES = 60;

    public static final int MOST_FRAMES = 12;

    private static final int OUTER_FRAMES_KEPT = 3;
    private static final int LONGEST_VALUE = 40;
    private static final int UNKNOWN = 0;

    /**
     * The variables of one call, in their order.
     *
     * @param id the same at every snapshot, and not used for another call
     */
    public record Scope(int id, String title, Map<String, @Nullable Object> variables) {}

    /** By id, less 1. It is searched from end to end, as a hash table would give the objects identity hashes. */
    private final List<WeakReference<Object>> known = new ArrayList<>();

    private final boolean stringsAreObjects;
    private final Deque<Object> waiting = new ArrayDeque<>();
    private final BitSet reached = new BitSet();
    private int references;
    private boolean isFolded;

    public HeapRecorder() {
        this(false);
    }

    /** A string is written where it is held, unless {@code stringsAreObjects}. */
    public HeapRecorder(boolean stringsAreObjects) {
        this.stringsAreObjects = stringsAreObjects;
    }

    /** Takes the scopes with the outermost first. */
    public synchronized HeapSnapshot snapshot(List<Scope> scopes) {
        reached.clear();
        references = 0;
        isFolded = false;
        try {
            List<Frame> frames = framesOf(scopes);
            List<Box> objects = new ArrayList<>();
            while (!waiting.isEmpty()) {
                objects.add(boxOf(waiting.remove()));
            }
            return new HeapSnapshot(frames, objects, isFolded);
        } finally {
            waiting.clear();
        }
    }

    private List<Frame> framesOf(List<Scope> scopes) {
        int folded = scopes.size() > MOST_FRAMES ? scopes.size() - MOST_FRAMES + 1 : 0;
        List<Frame> frames = new ArrayList<>();
        for (int index = 0; index < scopes.size(); index++) {
            if (folded > 0 && index == OUTER_FRAMES_KEPT) {
                frames.add(new Frame(HeapSnapshot.FOLDED_FRAMES, "… " + folded + " more calls", List.of()));
                index += folded;
            }
            frames.add(frameOf(scopes.get(index)));
        }
        return frames;
    }

    private Frame frameOf(Scope scope) {
        List<Slot> variables = new ArrayList<>();
        scope.variables().forEach((name, value) -> {
            if (variables.size() < MOST_VARIABLES) {
                variables.add(new Slot(Content.of(name), contentOf(value)));
            }
        });
        int omitted = scope.variables().size() - variables.size();
        if (omitted > 0) {
            variables.add(new Slot(Content.of(HeapSnapshot.FOLDED), Content.of(omitted + " more")));
        }
        return new Frame(scope.id(), scope.title(), variables);
    }

    private Box boxOf(Object object) {
        ObjectView view = ObjectView.of(object);
        if (view.kind() == ObjectKind.TEXT || view.kind() == ObjectKind.VALUE) {
            return new Box(
                    idOf(object),
                    ObjectKind.TEXT,
                    view.type(),
                    view.text(LONGEST_VALUE),
                    List.of(),
                    List.of(),
                    List.of(),
                    0);
        }
        List<Slot> fields = slotsOf(view.fields(), false);
        List<Slot> elements = slotsOf(view.unnamedElements(0, MOST_SLOTS), view.kind() == ObjectKind.MAP);
        int omitted = view.fields().size() - fields.size() + (view.size() - elements.size());
        List<String> links = fields.isEmpty() ? List.of() : NamedChildren.linksOf(object.getClass());
        return new Box(idOf(object), view.kind(), view.label(), "", fields, links, elements, omitted);
    }

    private List<Slot> slotsOf(List<Child> children, boolean areEntries) {
        List<Slot> slots = new ArrayList<>();
        for (Child child : children.subList(0, Math.min(children.size(), MOST_SLOTS))) {
            Content key = areEntries ? contentOf(child.key()) : Content.of(child.name());
            slots.add(new Slot(key, contentOf(child.value())));
        }
        return slots;
    }

    private Content contentOf(@Nullable Object value) {
        ObjectView view = ObjectView.of(value);
        if (view.kind() == ObjectKind.NULL
                || isSharedEmptyCollection(view)
                || (view.kind() == ObjectKind.VALUE && !(stringsAreObjects && value instanceof String))) {
            return Content.of(view.text(LONGEST_VALUE));
        }
        Object object = requireNonNull(value);
        int id = idInSnapshot(object);
        if (references == MOST_REFERENCES || (id == UNKNOWN && reached.cardinality() == MOST_OBJECTS)) {
            isFolded = true;
            return Content.of(HeapSnapshot.FOLDED);
        }
        if (id == UNKNOWN) {
            id = idOf(object);
            reached.set(id);
            waiting.add(object);
        }
        references++;
        return new Content(view.type(), id);
    }

    /** Every {@code List.of()} is one object, whose arrows would tie together things that have nothing in common. */
    private static boolean isSharedEmptyCollection(ObjectView view) {
        return view.kind().hasElements()
                && view.size() == 0
                && requireNonNull(view.value())
                        .getClass()
                        .getName()
                        .matches("java\\.util\\.(ImmutableCollections\\$|Collections\\$Empty).*");
    }

    private int idInSnapshot(Object object) {
        return reached.stream()
                .filter(id -> known.get(id - 1).refersTo(object))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** A new one, if no snapshot has had the object. */
    private int idOf(Object object) {
        for (int id = known.size(); id > 0; id--) {
            if (known.get(id - 1).refersTo(object)) {
                return id;
            }
        }
        known.add(new WeakReference<>(object));
        return known.size();
    }
}
