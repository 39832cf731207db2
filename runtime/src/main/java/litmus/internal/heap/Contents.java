package litmus.internal.heap;

import static java.util.Objects.requireNonNull;
import static litmus.internal.heap.HeapAccess.callAsSuper;
import static litmus.internal.heap.HeapAccess.field;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * The elements of an array, or of a collection or map of the JDK's. Only the classes named here are read, since any other
 * might call the user's code, as a wrapper around the user's own list does.
 *
 * @param from gives the elements from an index on. Those of a map are the JDK's own entries.
 */
record Contents(ObjectKind kind, int size, IntFunction<Iterator<?>> from) {
    /** They hold their elements themselves, and go through them without a lock or a call that could be overridden. */
    private static final Pattern SELF_CONTAINED = Pattern.compile(
            "java\\.util\\.(ArrayList|LinkedList|ArrayDeque|PriorityQueue|(Linked)?Hash(Set|Map)|(Tree|IdentityHash|Enum)Map"
                    + "|(Regular|Jumbo)EnumSet|Arrays\\$ArrayList|Collections\\$(Empty|Singleton|Copies)\\w+"
                    + "|ImmutableCollections\\$(List12|ListN|Set12|SetN|Map1|MapN)"
                    + "|concurrent\\.(CopyOnWriteArray(List|Set)|Concurrent(HashMap|SkipListMap|LinkedQueue|LinkedDeque)))");

    /** They only pass on the elements of the collections in their fields. */
    private static final Pattern VIEW =
            Pattern.compile("java\\.util\\.(TreeSet|concurrent\\.ConcurrentSkipListSet|WeakHashMap|AbstractMap\\$\\d"
                    + "|[\\w.$]+\\$(Linked)?(KeySet|Values|EntrySet)(View)?|\\w+\\$(RandomAccess)?SubList"
                    + "|TreeMap\\$(A|De)scendingSubMap(\\$\\w+)?|Reverse\\w+View(\\$Rand)?|\\w+\\$Reverse\\w+View"
                    + "|Collections\\$(Unmodifiable[\\w$]+|Checked\\w+|(Sequenced)?SetFromMap|AsLIFOQueue))");

    private static final Pattern WRAPPER =
            Pattern.compile("java\\.util\\.Collections\\$(Unmodifiable|Synchronized|Checked)[\\w$]+");

    /** Views of views can be nested without end. */
    private static final int DEEPEST_VIEW = 8;

    private enum Reading {
        SELF_CONTAINED,
        WRAPPER,
        VIEW,
        OTHER
    }

    private static final ClassValue<Reading> READINGS = new ClassValue<>() {
        @Override
        protected Reading computeValue(Class<?> type) {
            String name = type.getName();
            return SELF_CONTAINED.matcher(name).matches()
                    ? Reading.SELF_CONTAINED
                    : WRAPPER.matcher(name).matches()
                            ? Reading.WRAPPER
                            : VIEW.matcher(name).matches() ? Reading.VIEW : Reading.OTHER;
        }
    };

    static Optional<Contents> of(Object object) {
        if (object.getClass().isArray()) {
            return Optional.of(indexed(ObjectKind.ARRAY, Array.getLength(object), index -> Array.get(object, index)));
        }
        return object instanceof Collection || object instanceof Map ? ofCollection(unwrap(object)) : Optional.empty();
    }

    /** What lies inside the likes of {@code Collections.synchronizedList}, or else the collection itself. */
    static Object unwrap(Object collection) {
        Object inner = collection;
        while (READINGS.get(inner.getClass()) == Reading.WRAPPER) {
            inner = requireNonNull(field(inner, inner instanceof Map ? "m" : "c"));
        }
        return inner;
    }

    private static Optional<Contents> ofCollection(Object object) {
        Class<?> type = HeapAccess.jdkClassOf(object);
        if (isSafeToCall(object, 0)) {
            return Optional.of(
                    object instanceof Map<?, ?> map
                            ? iterated(object, map.size(), () -> map.entrySet().iterator())
                            : iterated(object, ((Collection<?>) object).size(), ((Collection<?>) object)::iterator));
        }
        if (READINGS.get(type) == Reading.SELF_CONTAINED
                || (type.getName().equals("java.util.TreeSet")
                        && isSafeToCall(requireNonNull(field(object, "m")), 0))) {
            return Optional.of(iterated(object, (int) callAsSuper(object, "size"), () -> iterateAsSuper(object, type)));
        }
        return ofLocking(object, type);
    }

    /** Their methods take a lock, which a thread that the debugger has stopped may hold. */
    private static Optional<Contents> ofLocking(Object object, Class<?> type) {
        return switch (type.getName().replaceFirst("^java\\.util\\.(concurrent\\.)?", "")) {
            case "Vector", "Stack" -> Optional.of(inRing(object, "elementData", 0, "elementCount"));
            case "PriorityBlockingQueue" -> Optional.of(inRing(object, "queue", 0, "size"));
            case "ArrayBlockingQueue" -> Optional.of(inRing(object, "items", number(object, "takeIndex"), "count"));
            case "LinkedBlockingQueue" ->
                Optional.of(linked(object, field(requireNonNull(field(object, "head")), "next")));
            case "LinkedBlockingDeque" -> Optional.of(linked(object, field(object, "first")));
            case "Hashtable" ->
                Optional.of(iterated(object, number(object, "count"), () -> iterateAsSuper(object, type)));
            case "Properties" -> of(requireNonNull(field(object, "map")));
            default -> Optional.empty();
        };
    }

    private static boolean isSafeToCall(Object collection, int depth) {
        Class<?> type = collection.getClass();
        Reading reading = READINGS.get(type);
        if (reading == Reading.SELF_CONTAINED) {
            return true;
        }
        if (depth > DEEPEST_VIEW || !VIEW.matcher(type.getName()).matches() || comparesWithUsersCode(collection)) {
            return false;
        }
        // A view of a map remembers its own key set, which leads back to it.
        return HeapAccess.collectionsHeldBy(collection).stream()
                .allMatch(held -> isOwnView(held, collection) || isSafeToCall(held, depth + 1));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isOwnView(Object held, Object collection) {
        return collection instanceof Map
                && READINGS.get(held.getClass()) == Reading.VIEW
                && HeapAccess.collectionsHeldBy(held).stream().anyMatch(owner -> owner == collection)
                && !(held instanceof Map);
    }

    /** A part of a sorted map finds its ends by comparing. */
    private static boolean comparesWithUsersCode(Object view) {
        if (!view.getClass().getName().endsWith("scendingSubMap")) {
            return false;
        }
        Object low = field(view, "lo");
        Object high = field(view, "hi");
        boolean isNatural = field(requireNonNull(field(view, "m")), "comparator") == null;
        boolean isWhole = Objects.equals(field(view, "fromStart"), true) && Objects.equals(field(view, "toEnd"), true);
        return !isWhole && !(isNatural && Values.isPlain(low) && Values.isPlain(high));
    }

    private static Iterator<?> iterateAsSuper(Object object, Class<?> type) {
        if (object instanceof Map) {
            return ((Set<?>) callAsSuper(object, "entrySet")).iterator();
        }
        return (Iterator<?>)
                (type.getName().equals("java.util.LinkedList")
                        ? callAsSuper(object, "listIterator", 0)
                        : callAsSuper(object, "iterator"));
    }

    private static Contents iterated(Object object, int size, Supplier<Iterator<?>> start) {
        ObjectKind kind =
                object instanceof Map ? ObjectKind.MAP : object instanceof Set ? ObjectKind.SET : ObjectKind.LIST;
        return new Contents(kind, size, from -> {
            Iterator<?> elements = start.get();
            for (int index = 0; index < from && elements.hasNext(); index++) {
                elements.next();
            }
            return elements;
        });
    }

    private static Contents indexed(ObjectKind kind, int size, IntFunction<@Nullable Object> element) {
        return new Contents(
                kind,
                size,
                from -> IntStream.range(from, size).mapToObj(element).iterator());
    }

    private static Contents inRing(Object object, String array, int first, String size) {
        @Nullable Object[] ring = (Object[]) requireNonNull(field(object, array));
        return indexed(ObjectKind.LIST, number(object, size), index -> ring[(first + index) % ring.length]);
    }

    private static Contents linked(Object queue, @Nullable Object first) {
        return iterated(
                queue,
                number(queue, "count"),
                () -> Stream.iterate(first, Objects::nonNull, node -> field(node, "next"))
                        .map(node -> field(node, "item"))
                        .iterator());
    }

    private static int number(Object owner, String name) {
        return ((Number) requireNonNull(field(owner, name))).intValue();
    }
}
