package litmus.internal.run;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.step.Steps;

/** JUnit's timer goes on while the debugger has the code stopped. So the {@link TestClock} then keeps the limits of {@code @Timeout}. */
public final class JupiterTimeouts {
    public static final String MODE = "junit.jupiter.execution.timeout.mode";

    private static final String TIMEOUT = "org.junit.jupiter.api.Timeout";

    private JupiterTimeouts() {}

    /**
     * Whether JUnit's timer is to be turned off for this class. It stays on if it has limits that {@link #of} does not find.
     *
     * @param isSet says whether a configuration parameter has a value
     */
    public static boolean areTakenOver(Class<?> type, Predicate<String> isSet) {
        Stream<String> defaults = Stream.of(
                        "testable",
                        "test",
                        "testtemplate",
                        "testfactory",
                        "lifecycle",
                        "beforeall",
                        "beforeeach",
                        "aftereach",
                        "afterall")
                .map(kind -> kind + ".method.default");
        return Steps.haveListeners()
                && Stream.concat(Stream.of("mode", "default"), defaults)
                        .noneMatch(name -> isSet.test("junit.jupiter.execution.timeout." + name))
                && !hasOtherLimits(type, new HashSet<>());
    }

    /** The limit of a test method that runs for this class. */
    public static Optional<Duration> of(Method method, Class<?> type) {
        Stream<Class<?>> classes = Stream.iterate(type, each -> each != null, Class::getEnclosingClass);
        return Stream.<AnnotatedElement>concat(Stream.of(method), classes)
                .flatMap(element -> Arrays.stream(element.getAnnotations()))
                .filter(JupiterTimeouts::isTimeout)
                .findFirst()
                .map(JupiterTimeouts::durationOf);
    }

    /** Those on a method that is no plain test, on an interface, or in an annotation of the user's. */
    private static boolean hasOtherLimits(Class<?> type, Set<Class<?>> visited) {
        if (type.getClassLoader() == null || !visited.add(type)) {
            return false;
        }
        return (type.isInterface() && hasTimeout(type))
                || Stream.<AnnotatedElement>concat(Stream.of(type), Arrays.stream(type.getDeclaredMethods()))
                        .anyMatch(element -> Arrays.stream(element.getAnnotations())
                                .anyMatch(mark -> hasTimeout(mark.annotationType())
                                        || (mark.annotationType()
                                                        .getSimpleName()
                                                        .matches("(Before|After).*|TestFactory")
                                                && hasTimeout(element))))
                || Stream.of(
                                Arrays.stream(type.getInterfaces()),
                                Arrays.stream(type.getDeclaredClasses()),
                                Stream.ofNullable(type.getSuperclass()))
                        .flatMap(related -> related)
                        .anyMatch(related -> hasOtherLimits(related, visited));
    }

    private static boolean hasTimeout(AnnotatedElement element) {
        return Arrays.stream(element.getAnnotations()).anyMatch(JupiterTimeouts::isTimeout);
    }

    private static boolean isTimeout(Annotation mark) {
        return mark.annotationType().getName().equals(TIMEOUT);
    }

    private static Duration durationOf(Annotation timeout) {
        try {
            long value = (Long) timeout.annotationType().getMethod("value").invoke(timeout);
            TimeUnit unit =
                    (TimeUnit) timeout.annotationType().getMethod("unit").invoke(timeout);
            return Duration.ofNanos(unit.toNanos(value));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
