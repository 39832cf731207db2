package litmus.definition;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jshell.spi.ExecutionControl;
import litmus.compile.Compiler;
import litmus.link.Linker;
import litmus.link.WrapperShape;

/**
 * JShell's execution engine. It runs nothing: it keeps the classes, and decides which redefinitions to accept. A refusal
 * makes JShell give the class a new name and compile its dependents again, which resets the variables of that class.
 * Nothing is hot-swapped: an accepted method gets a fresh class that calls are linked to, and an accepted type is one
 * that has not changed.
 */
final class ClassKeeper implements ExecutionControl {
    private static final Pattern WRAPPER = Pattern.compile("REPL\\.\\$JShell\\$\\w+");

    private final Compiler compiler;
    private final Map<String, Map<String, byte[]>> byWrapper = new HashMap<>();
    private final Set<String> newWrappers = new HashSet<>();
    private final Set<String> declaredTypes = new HashSet<>();

    ClassKeeper(Compiler compiler) {
        this.compiler = compiler;
    }

    void beginSnippet() {
        newWrappers.clear();
        declaredTypes.clear();
    }

    /** A type that the user declares again is always replaced, so that its static fields start afresh. */
    void declaringType(String wrapper) {
        declaredTypes.add(wrapper);
    }

    /** The wrapper's own class and those nested in it. */
    Map<String, byte[]> classesOf(String wrapper) {
        return byWrapper.getOrDefault(wrapper, Map.of());
    }

    WrapperShape shapeOf(String wrapper) {
        return WrapperShape.of(requireNonNull(classesOf(wrapper).get(wrapper)));
    }

    @Override
    public void load(ClassBytecodes[] classes) {
        for (ClassBytecodes type : classes) {
            String wrapper = wrapperOf(type);
            if (wrapper.equals(type.name())) {
                newWrappers.add(wrapper);
            }
            keep(wrapper, type);
        }
    }

    @Override
    public void redefine(ClassBytecodes[] classes) throws NotImplementedException {
        String wrapper = wrapperOf(classes[0]);
        if (!newWrappers.contains(wrapper) && !isCompatible(wrapper, classes)) {
            throw new NotImplementedException("replace the class");
        }
        Arrays.stream(classes).forEach(type -> keep(wrapper, type));
    }

    private boolean isCompatible(String wrapper, ClassBytecodes[] classes) {
        WrapperShape shape = shapeOf(wrapper);
        boolean holdsType = shape.members().isEmpty();
        for (ClassBytecodes type : classes) {
            boolean fits = type.name().equals(wrapper)
                    ? WrapperShape.of(type.bytecodes()).equals(shape)
                    : !holdsType
                            || Linker.areEquivalent(
                                    type.bytecodes(),
                                    requireNonNull(classesOf(wrapper).get(type.name())));
            if (!fits) {
                return false;
            }
        }
        return !declaredTypes.contains(wrapper);
    }

    private void keep(String wrapper, ClassBytecodes type) {
        byWrapper.computeIfAbsent(wrapper, key -> new HashMap<>()).put(type.name(), type.bytecodes());
        compiler.addSessionClass(type.name(), type.bytecodes());
    }

    private static String wrapperOf(ClassBytecodes type) {
        Matcher wrapper = WRAPPER.matcher(type.name());
        return wrapper.lookingAt() ? wrapper.group() : type.name();
    }

    /** An initializer runs once JShell has finished, under the session's own control. */
    @Override
    public String invoke(String className, String methodName) {
        return "";
    }

    @Override
    public String varValue(String className, String variable) {
        return "";
    }

    @Override
    public void addToClasspath(String path) {}

    @Override
    public void stop() {}

    @Override
    public Object extensionCommand(String command, Object argument) throws NotImplementedException {
        throw new NotImplementedException(command);
    }

    @Override
    public void close() {}
}
