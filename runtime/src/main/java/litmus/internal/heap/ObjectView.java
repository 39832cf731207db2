package litmus.internal.heap;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.value.InstanceFields;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** One value as it was when the view was made, though its elements are read when they are asked for. */
public final class ObjectView {
    private static final int USUAL_TEXT_LIMIT = 80;

    /** The JDK's own classes for {@code List.of}, a key set and so on, whose names no student has met. */
    private static final Pattern UNKNOWN_COLLECTION = Pattern.compile("java\\.util\\.(.*\\$.*|Reverse.*)");

    private static final List<Class<?>> KNOWN_BY_SUPERTYPE =
            List.of(EnumSet.class, Path.class, Stream.class, IntStream.class, Iterator.class, Comparator.class);

    /** JShell gives a name to the anonymous class of a {@code var}. */
    private static final Pattern JSHELLS_ANONYMOUS = Pattern.compile("\\$\\d+");

    private final @Nullable Object value;
    private final ObjectKind kind;
    private final List<Child> fields;
    private final @Nullable Contents contents;

    private ObjectView(@Nullable Object value, ObjectKind kind, List<Child> fields, @Nullable Contents contents) {
        this.value = value;
        this.kind = kind;
        this.fields = fields;
        this.contents = contents;
    }

    public static ObjectView of(@Nullable Object value) {
        if (value == null || JdkTexts.isUnchanging(value)) {
            return new ObjectView(value, value == null ? ObjectKind.NULL : ObjectKind.VALUE, List.of(), null);
        }
        ObjectView opaque = new ObjectView(value, ObjectKind.OPAQUE, List.of(), null);
        try {
            return HeapAccess.isClosed() || InstanceFields.isLitmusInternal(value.getClass()) ? opaque : read(value);
        } catch (RuntimeException | LinkageError unreadable) {
            // Another thread is changing it, the type of a field is missing, or the JDK has not been opened.
            return opaque;
        }
    }

    private static ObjectView read(Object object) {
        if (JdkTexts.isChanging(object)) {
            return new ObjectView(object, ObjectKind.TEXT, List.of(), null);
        }
        Contents contents = Contents.of(object).orElse(null);
        List<Child> fields = NamedChildren.of(object, contents != null);
        if (contents != null) {
            return new ObjectView(object, contents.kind(), fields, contents);
        }
        Class<?> type = object.getClass();
        boolean isOpaque =
                fields.isEmpty() && HeapAccess.isOfJdk(type) && type != Object.class && !(object instanceof Optional);
        ObjectKind kind = isOpaque ? ObjectKind.OPAQUE : type.isRecord() ? ObjectKind.RECORD : ObjectKind.OBJECT;
        return new ObjectView(object, kind, fields, null);
    }

    public ObjectKind kind() {
        return kind;
    }

    /** Such as {@code Node}, {@code int[]} or {@code ArrayList}. */
    public String type() {
        if (value == null) {
            return "null";
        }
        Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        if (UNKNOWN_COLLECTION.matcher(type.getName()).matches()
                || type.getName().equals("java.util.KeyValueHolder")) {
            for (Class<?> known :
                    List.of(List.class, Set.class, Map.class, Queue.class, Collection.class, Map.Entry.class)) {
                if (known.isInstance(value)) {
                    return known.getSimpleName();
                }
            }
        }
        for (Class<?> known : KNOWN_BY_SUPERTYPE) {
            if (known.isInstance(value) && HeapAccess.isOfJdk(type) && !Modifier.isPublic(type.getModifiers())) {
                return known.getSimpleName();
            }
        }
        return nameOf(type);
    }

    /** Such as {@code Node}, {@code int[3]} or {@code ArrayList (3)}. For null and a value, it is the text. */
    public String label() {
        return switch (kind) {
            case NULL, VALUE -> text();
            case ARRAY -> type().replaceFirst("\\[]", "[" + size() + "]");
            case LIST, SET, MAP -> type() + " (" + size() + ")";
            default -> type();
        };
    }

    /** One short line, such as {@code Node{value=1, next=Node{…}}}. */
    public String text() {
        return text(USUAL_TEXT_LIMIT);
    }

    /** One line that ends soon after {@code limit} characters, with its brackets closed. */
    public String text(int limit) {
        return OneLineText.of(this, limit);
    }

    /** A superclass's come first. A collection has some only if the user has extended it. */
    public List<Child> fields() {
        return fields;
    }

    /** The number of elements or entries. */
    public int size() {
        return contents == null ? 0 : contents.size();
    }

    /** One page of the elements or entries. It is short if another thread changes them meanwhile. */
    public List<Child> elements(int from, int count) {
        return unnamedElements(from, count).stream()
                .map(child ->
                        kind == ObjectKind.MAP ? new Child(of(child.key()).text(), child.key(), child.value()) : child)
                .toList();
    }

    /** As {@link #elements}, without the texts of the keys. */
    List<Child> unnamedElements(int from, int count) {
        List<Child> page = new ArrayList<>();
        try {
            int wanted = Math.min(count, size() - from);
            Iterator<?> each = wanted > 0 ? requireNonNull(contents).from().apply(from) : page.iterator();
            while (page.size() < wanted && each.hasNext()) {
                Object element = each.next();
                String index = Integer.toString(from + page.size());
                page.add(
                        kind == ObjectKind.MAP && element instanceof Map.Entry<?, ?> entry
                                ? new Child(index, entry.getKey(), entry.getValue())
                                : new Child(index, element));
            }
            return page;
        } catch (RuntimeException | LinkageError changedMeanwhile) {
            return page;
        }
    }

    @Nullable
    Object value() {
        return value;
    }

    static String nameOf(Class<?> type) {
        try {
            String name = Names.clean(type.getSimpleName());
            if (type.isHidden()) {
                return "lambda";
            } else if (type.isAnonymousClass()
                    || JSHELLS_ANONYMOUS.matcher(name).matches()
                    || Proxy.isProxyClass(type)) {
                Class<?>[] interfaces = type.getInterfaces();
                return "anonymous " + nameOf(interfaces.length > 0 ? interfaces[0] : type.getSuperclass());
            }
            return name;
        } catch (LinkageError outerClassIsMissing) {
            return Names.clean(type.getName());
        }
    }
}
