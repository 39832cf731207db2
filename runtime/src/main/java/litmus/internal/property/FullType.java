package litmus.internal.property;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A type with its arguments, such as {@code List<Integer>}.
 *
 * @param arguments for an array, its element's type
 */
public record FullType(Class<?> raw, List<FullType> arguments) {
    public static FullType of(Class<?> raw, FullType... arguments) {
        return new FullType(raw, raw.isArray() ? List.of(of(raw.getComponentType())) : List.of(arguments));
    }

    public FullType array() {
        return new FullType(raw.arrayType(), List.of(this));
    }

    /** A raw type's arguments are {@code Object}. */
    FullType argument(int index) {
        return index >= 0 && index < arguments.size() ? arguments.get(index) : of(Object.class);
    }

    /** The type of a member that was declared so in this one. */
    FullType resolve(Type declared) {
        if (declared instanceof ParameterizedType generic) {
            return new FullType(
                    (Class<?>) generic.getRawType(),
                    Stream.of(generic.getActualTypeArguments())
                            .map(this::resolve)
                            .toList());
        } else if (declared instanceof GenericArrayType array) {
            return resolve(array.getGenericComponentType()).array();
        } else if (declared instanceof WildcardType any) {
            return resolve((any.getLowerBounds().length > 0 ? any.getLowerBounds() : any.getUpperBounds())[0]);
        } else if (declared instanceof TypeVariable<?> variable) {
            return argument(List.of(raw.getTypeParameters()).indexOf(variable));
        }
        return of((Class<?>) declared);
    }

    /** A direct subtype, with the arguments that it must have in order to be one of this. */
    FullType subtype(Class<?> sub) {
        Map<Type, FullType> known = new HashMap<>();
        Stream.concat(Stream.ofNullable(sub.getGenericSuperclass()), Stream.of(sub.getGenericInterfaces()))
                .filter(ParameterizedType.class::isInstance)
                .map(ParameterizedType.class::cast)
                .filter(parent -> parent.getRawType().equals(raw))
                .map(ParameterizedType::getActualTypeArguments)
                .forEach(given -> IntStream.range(0, given.length).forEach(at -> known.put(given[at], argument(at))));
        return new FullType(
                sub,
                Stream.of(sub.getTypeParameters())
                        .map(each -> known.getOrDefault(each, of(Object.class)))
                        .toList());
    }

    @Override
    public String toString() {
        return raw.isArray() || arguments.isEmpty()
                ? raw.getSimpleName()
                : arguments.stream().map(FullType::toString).collect(joining(", ", raw.getSimpleName() + "<", ">"));
    }
}
