package litmus.internal.property;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import litmus.internal.run.Misuse;

/** Makes a value of a type from the type alone. It never gives null. */
public final class TypedValues {
    private static final Map<Class<?>, Function<Choices, Object>> SCALARS = Map.ofEntries(
            entry(
                    Boolean.class,
                    choices -> choices.choose(0, 1, () -> choices.source().nextInt(2)) == 1),
            entry(Byte.class, choices -> (byte) choices.number(Byte.MIN_VALUE, Byte.MAX_VALUE)),
            entry(Short.class, choices -> (short) choices.number(Short.MIN_VALUE, Short.MAX_VALUE)),
            entry(Integer.class, choices -> (int) choices.number(Integer.MIN_VALUE, Integer.MAX_VALUE)),
            entry(Long.class, choices -> choices.number(Long.MIN_VALUE, Long.MAX_VALUE)),
            entry(BigInteger.class, choices -> BigInteger.valueOf(choices.number(Long.MIN_VALUE, Long.MAX_VALUE))),
            entry(Character.class, choices -> (char) BasicValues.codePoint(choices, Character.MAX_VALUE)),
            entry(Float.class, choices -> (float) BasicValues.anyDouble(choices)),
            entry(Double.class, BasicValues::anyDouble),
            entry(String.class, choices -> BasicValues.text(choices, 0, Integer.MAX_VALUE)));

    /** The first that fits the type is taken. Those that keep their order come first, so that a case repeats. */
    @SuppressWarnings("JdkObsolete") // The user may ask for a LinkedList.
    private static final List<Supplier<Collection<Object>>> COLLECTIONS = List.of(
            ArrayList::new, LinkedHashSet::new, TreeSet::new, ArrayDeque::new, LinkedList::new, PriorityQueue::new);

    private static final List<Supplier<Map<Object, Object>>> MAPS = List.of(LinkedHashMap::new, TreeMap::new);

    private final Map<FullType, Function<Choices, Object>> makers = new HashMap<>();

    public Object draw(Choices choices, FullType type) {
        Function<Choices, Object> maker = makers.computeIfAbsent(type, this::makerOf);
        return choices.draw(type, () -> maker.apply(choices));
    }

    /** The makers of the type's parts are found as they are needed, since a type may hold itself. */
    private Function<Choices, Object> makerOf(FullType type) {
        Class<?> raw = type.raw();
        Function<Choices, Object> scalar =
                SCALARS.get(MethodType.methodType(raw).wrap().returnType());
        if (scalar != null) {
            return scalar;
        } else if (raw.isArray()) {
            return choices -> array(raw.getComponentType(), elements(choices, type));
        } else if (raw == Optional.class) {
            return choices -> choices.index(2) == 0 ? Optional.empty() : Optional.of(draw(choices, type.argument(0)));
        } else if (raw.isEnum() && raw.getEnumConstants().length > 0) {
            Object[] constants = raw.getEnumConstants();
            return choices -> constants[choices.index(constants.length)];
        } else if (raw.isSealed()) {
            List<FullType> subtypes = Stream.of(raw.getPermittedSubclasses())
                    .map(type::subtype)
                    .sorted(Comparator.comparingInt(subtype -> leastNesting(subtype, Set.of(raw))))
                    .toList();
            return choices -> draw(choices, subtypes.get(choices.index(subtypes.size())));
        }
        return containerMaker(type)
                .or(() -> constructorOf(raw).map(constructor -> objectMaker(type, constructor)))
                .orElseThrow(() ->
                        new Misuse("FOR_ALL cannot make a value of the type " + type + ". It makes primitives, strings,"
                                + " arrays, collections, Optional, enums, records and sealed types. Build any other from those, as in"
                                + " var value = DRAW(Gen.ints(0, 9).map(…));"));
    }

    private Optional<Function<Choices, Object>> containerMaker(FullType type) {
        for (Supplier<Collection<Object>> empty : COLLECTIONS) {
            if (Iterable.class.isAssignableFrom(type.raw()) && type.raw().isInstance(empty.get())) {
                return Optional.of(choices -> {
                    Collection<Object> collection = empty.get();
                    collection.addAll(elements(choices, type));
                    return collection;
                });
            }
        }
        for (Supplier<Map<Object, Object>> empty : MAPS) {
            if (Map.class.isAssignableFrom(type.raw()) && type.raw().isInstance(empty.get())) {
                return Optional.of(choices -> {
                    Map<Object, Object> map = empty.get();
                    Supplier<Map.Entry<Object, Object>> pair =
                            () -> entry(draw(choices, type.argument(0)), draw(choices, type.argument(1)));
                    BasicValues.list(choices, pair, 0, Integer.MAX_VALUE)
                            .forEach(each -> map.put(each.getKey(), each.getValue()));
                    return map;
                });
            }
        }
        return Optional.empty();
    }

    private List<Object> elements(Choices choices, FullType container) {
        return BasicValues.list(choices, () -> draw(choices, container.argument(0)), 0, Integer.MAX_VALUE);
    }

    private static Object array(Class<?> elementType, List<Object> elements) {
        Object array = Array.newInstance(elementType, elements.size());
        for (int at = 0; at < elements.size(); at++) {
            Array.set(array, at, elements.get(at));
        }
        return array;
    }

    /** Arguments that the constructor refuses with an {@link IllegalArgumentException} are drawn again. */
    private Function<Choices, Object> objectMaker(FullType type, Constructor<?> constructor) {
        List<FullType> parameters = parametersOf(type, constructor);
        constructor.setAccessible(true);
        return choices -> BasicValues.<Optional<Object>>firstThatFits(
                        choices,
                        () -> {
                            try {
                                return Optional.of(constructor.newInstance(parameters.stream()
                                        .map(each -> draw(choices, each))
                                        .toArray()));
                            } catch (InvocationTargetException thrown) {
                                if (thrown.getCause() instanceof IllegalArgumentException) {
                                    return Optional.empty();
                                }
                                throw TypedValues.<RuntimeException>unchecked(requireNonNull(thrown.getCause()));
                            } catch (ReflectiveOperationException e) {
                                throw new LinkageError(e.getMessage(), e);
                            }
                        },
                        Optional::isPresent)
                .orElseThrow();
    }

    /** A record's own, or the only one of a class in a sealed hierarchy. */
    private static Optional<Constructor<?>> constructorOf(Class<?> type) {
        List<Constructor<?>> all = List.of(type.getDeclaredConstructors());
        if (type.isRecord()) {
            List<Class<?>> components = Stream.of(type.getRecordComponents())
                    .<Class<?>>map(RecordComponent::getType)
                    .toList();
            return all.stream()
                    .filter(each -> List.of(each.getParameterTypes()).equals(components))
                    .findFirst();
        }
        boolean isPermitted = Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .anyMatch(Class::isSealed);
        boolean isPlain =
                !Modifier.isAbstract(type.getModifiers()) && !type.getModule().isNamed() && !type.isEnum();
        return isPermitted && isPlain && all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty();
    }

    private static List<FullType> parametersOf(FullType type, Constructor<?> constructor) {
        Stream<Type> declared = type.raw().isRecord()
                ? Stream.of(type.raw().getRecordComponents()).map(RecordComponent::getGenericType)
                : Stream.of(constructor.getGenericParameterTypes());
        return declared.map(type::resolve).toList();
    }

    /** How deep the shallowest value is that holds none of the {@code outer} types. That subtype ends a recursion. */
    private static int leastNesting(FullType type, Set<Class<?>> outer) {
        int endless = 1_000;
        Set<Class<?>> inner = new HashSet<>(outer);
        if (!inner.add(type.raw())) {
            return endless;
        }
        if (type.raw().isSealed() && !type.raw().isEnum()) {
            return Stream.of(type.raw().getPermittedSubclasses())
                    .mapToInt(sub -> leastNesting(type.subtype(sub), inner))
                    .min()
                    .orElse(endless);
        }
        return constructorOf(type.raw()).stream()
                .flatMap(constructor -> parametersOf(type, constructor).stream())
                .mapToInt(part -> Math.min(endless, 1 + leastNesting(part, inner)))
                .max()
                .orElse(0);
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
