package litmus.internal.value;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a value and its parts until the limit is reached. It runs the user's code unguarded. */
final class ValueWriter {
    private static final int MAX_DEPTH = 8;

    private final StringBuilder out = new StringBuilder();
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private ValueWriter() {}

    static String text(@Nullable Object value) {
        ValueWriter writer = new ValueWriter();
        writer.write(value);
        return Values.cut(writer.out.toString());
    }

    private void write(@Nullable Object value) {
        if (value == null) {
            out.append("null");
            return;
        }
        Optional<String> printed = Values.printed(value);
        if (printed.isPresent()) {
            out.append(printed.get());
        } else if (value instanceof String text) {
            quote(text, '"');
        } else if (value instanceof Character character) {
            quote(character.toString(), '\'');
        } else if (Values.isPlain(value)) {
            out.append(value);
        } else if (open.size() >= MAX_DEPTH || !open.add(value)) {
            out.append('…');
        } else {
            writeObject(value);
            open.remove(value);
        }
    }

    private void writeObject(Object value) {
        Class<?> type = value.getClass();
        Method toString = toStringOf(type);
        boolean standard = toString.getDeclaringClass().getName().startsWith("java.util.");
        if (type.isArray()) {
            writeAll('[', Values.elements(value).orElseThrow(), this::write, ']');
        } else if (standard && value instanceof Collection<?> collection) {
            writeAll('[', collection, this::write, ']');
        } else if (standard && value instanceof Map<?, ?> map) {
            writeAll('{', map.entrySet(), entry -> writeEntry(entry.getKey(), entry.getValue()), '}');
        } else if (standard && value instanceof Map.Entry<?, ?> entry) {
            writeEntry(entry.getKey(), entry.getValue());
        } else if (value instanceof Optional<?> optional && optional.isPresent()) {
            out.append("Optional");
            writeAll('[', List.of(optional.get()), this::write, ']');
        } else if (type.isHidden()) {
            out.append("<lambda>");
        } else if (toString.getDeclaringClass() == Object.class) {
            // Object's own text holds an identity hash, which would change a saved notebook on every run.
            writeFields(value, '{', '}');
        } else if (type.isRecord() && !type.getModule().isNamed() && Modifier.isFinal(toString.getModifiers())) {
            writeFields(value, '[', ']');
        } else {
            out.append(Names.clean(String.valueOf(value.toString())));
        }
    }

    static String quoted(String text, char mark) {
        ValueWriter writer = new ValueWriter();
        writer.quote(text, mark);
        return writer.out.toString();
    }

    private void writeEntry(@Nullable Object key, @Nullable Object value) {
        write(key);
        out.append('=');
        write(value);
    }

    private void writeFields(Object value, char start, char end) {
        out.append(
                value.getClass().isAnonymousClass()
                        ? "<anonymous>"
                        : value.getClass().getSimpleName());
        Consumer<Map.Entry<String, @Nullable Object>> field = entry -> {
            out.append(entry.getKey()).append('=');
            write(entry.getValue());
        };
        writeAll(start, fields(value).entrySet(), field, end);
    }

    /** The fields that the user has declared. */
    static Map<String, @Nullable Object> fields(Object value) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : InstanceFields.declaredBy(type)) {
                if (!field.isSynthetic()) {
                    try {
                        fields.putIfAbsent(field.getName(), field.get(value));
                    } catch (IllegalAccessException e) {
                        throw new LinkageError(e.getMessage(), e);
                    }
                }
            }
        }
        return fields;
    }

    private <T extends @Nullable Object> void writeAll(char start, Iterable<T> items, Consumer<T> each, char end) {
        out.append(start);
        String separator = "";
        for (T item : items) {
            if (out.length() > Values.LIMIT) {
                return;
            }
            out.append(separator);
            each.accept(item);
            separator = ", ";
        }
        out.append(end);
    }

    private void quote(String text, char mark) {
        out.append(mark);
        for (int at = 0; at < text.length() && out.length() <= Values.LIMIT; ) {
            int point = text.codePointAt(at);
            at += Character.charCount(point);
            int named = "\n\t\r\\".indexOf(point);
            if (named >= 0 || point == mark) {
                out.append('\\').append(named >= 0 ? "ntr\\".charAt(named) : mark);
            } else if (isInvisible(point)) {
                out.append(String.format("\\u%04x", point));
            } else {
                out.appendCodePoint(point);
            }
        }
        out.append(mark);
    }

    private static boolean isInvisible(int point) {
        int type = Character.getType(point);
        return point <= Character.MAX_VALUE
                && (type == Character.CONTROL
                        || type == Character.FORMAT
                        || type == Character.SURROGATE
                        || (Character.isSpaceChar(point) && point != ' '));
    }

    private static Method toStringOf(Class<?> type) {
        try {
            return type.getMethod("toString");
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
