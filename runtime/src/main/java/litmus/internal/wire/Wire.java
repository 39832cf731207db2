package litmus.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes and reads strings, numbers, byte arrays, paths, charsets, lists, maps, optionals, and Litmus's own records and enums. Java's
 * serialization would cost a cold JVM more, and would build whatever class the other side named.
 */
public final class Wire {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            RecordComponent[] components = type.getRecordComponents();
            Class<?>[] types = new Class<?>[components.length];
            List<Method> accessors = new ArrayList<>();
            for (int index = 0; index < types.length; index++) {
                types[index] = components[index].getType();
                accessors.add(components[index].getAccessor());
                accessors.get(index).setAccessible(true);
            }
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(types);
                constructor.setAccessible(true);
                return new RecordShape(constructor, accessors);
            } catch (NoSuchMethodException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    };

    private record RecordShape(Constructor<?> constructor, List<Method> accessors) {}

    private Wire() {}

    /** Does not flush. */
    public static void write(DataOutputStream out, Object value) throws IOException {
        if (value instanceof String text) {
            writeBytes(out, 'S', text.getBytes(UTF_8));
        } else if (value instanceof byte[] bytes) {
            writeBytes(out, 'B', bytes);
        } else if (value instanceof Boolean truth) {
            out.write(truth ? 'T' : 'F');
        } else if (value instanceof Integer || value instanceof Long) {
            out.write(value instanceof Long ? 'J' : 'I');
            out.writeLong(((Number) value).longValue());
        } else if (value instanceof Double number) {
            out.write('D');
            out.writeDouble(number);
        } else if (value instanceof List<?> list) {
            writeAll(out, 'L', list);
        } else if (value instanceof Optional<?> optional) {
            writeAll(out, 'O', optional.isPresent() ? List.of(optional.get()) : List.of());
        } else if (value instanceof Map<?, ?> map) {
            writeAll(out, 'M', map.keySet());
            writeAll(out, 'L', map.values());
        } else if (value instanceof Path path) {
            writeBytes(out, 'P', path.toString().getBytes(UTF_8));
        } else if (value instanceof Charset charset) {
            writeBytes(out, 'C', charset.name().getBytes(UTF_8));
        } else if (value instanceof Enum<?> constant) {
            out.write('E');
            out.writeUTF(constant.getDeclaringClass().getName());
            out.writeUTF(constant.name());
        } else {
            out.write('R');
            out.writeUTF(value.getClass().getName());
            try {
                for (Method accessor : SHAPES.get(value.getClass()).accessors()) {
                    write(out, accessor.invoke(value));
                }
            } catch (ReflectiveOperationException e) {
                throw new IOException(e);
            }
        }
    }

    /**
     * Reads what {@link #write} wrote.
     *
     * @throws EOFException when the other side has gone
     */
    public static Object read(DataInputStream in) throws IOException {
        int kind = in.readUnsignedByte();
        try {
            return switch (kind) {
                case 'S' -> new String(readBytes(in), UTF_8);
                case 'B' -> readBytes(in);
                case 'T', 'F' -> (Object) (kind == 'T');
                case 'I' -> (Object) (int) in.readLong();
                case 'J' -> (Object) in.readLong();
                case 'D' -> (Object) in.readDouble();
                case 'L' -> readAll(in, in.readInt());
                case 'O' -> in.readInt() == 0 ? Optional.empty() : Optional.of(read(in));
                case 'P' -> Path.of(new String(readBytes(in), UTF_8));
                case 'C' -> Charset.forName(new String(readBytes(in), UTF_8));
                case 'M' -> readMap(in);
                case 'E' -> readConstant(readType(in), in.readUTF());
                case 'R' -> readRecord(in);
                default -> throw new IOException("Unknown kind of value: " + kind);
            };
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | StackOverflowError e) {
            // The sender chooses which classes are named, and how deeply values nest.
            throw new IOException("A damaged message", e);
        }
    }

    private static void writeBytes(DataOutputStream out, char kind, byte[] bytes) throws IOException {
        out.write(kind);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static void writeAll(DataOutputStream out, char kind, Collection<?> values) throws IOException {
        out.write(kind);
        out.writeInt(values.size());
        for (Object value : values) {
            write(out, value);
        }
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    private static List<Object> readAll(DataInputStream in, int count) throws IOException {
        List<Object> values = new ArrayList<>();
        while (values.size() < count) {
            values.add(read(in));
        }
        return values;
    }

    private static Map<Object, Object> readMap(DataInputStream in) throws IOException {
        List<Object> keys = readAll(in, in.readInt());
        List<?> values = (List<?>) read(in);
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int index = 0; index < keys.size(); index++) {
            map.put(keys.get(index), values.get(index));
        }
        return map;
    }

    private static Object readConstant(Class<?> type, String name) throws IOException {
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        throw new IOException("Not a constant: " + name);
    }

    private static Object readRecord(DataInputStream in) throws IOException, ReflectiveOperationException {
        RecordShape shape = SHAPES.get(readType(in));
        return shape.constructor()
                .newInstance(readAll(in, shape.accessors().size()).toArray());
    }

    private static Class<?> readType(DataInputStream in) throws IOException, ClassNotFoundException {
        String name = in.readUTF();
        if (!name.startsWith("litmus.")) {
            throw new IOException("Not a message: " + name);
        }
        return Class.forName(name, false, Wire.class.getClassLoader());
    }
}
