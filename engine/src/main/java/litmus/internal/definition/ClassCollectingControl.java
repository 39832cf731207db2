package litmus.internal.definition;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jdk.jshell.spi.ExecutionControl;
import litmus.internal.compile.SessionClasses;
import litmus.internal.link.Linker;
import litmus.internal.link.WrapperShape;

/**
 * JShell's execution engine. It runs nothing: it collects the classes, and decides which redefinitions to accept. When
 * it refuses one, JShell gives the class a new name and compiles its dependents again, which resets the variables of
 * that class. Nothing is hot-swapped: an accepted method gets a new class that calls are linked to, and a type is
 * accepted only if it has not changed.
 */
final class ClassCollectingControl implements ExecutionControl {
    private final SessionClasses collected;
    private final Set<String> newWrappers = new HashSet<>();
    private final Set<String> declaredTypes = new HashSet<>();

    ClassCollectingControl(SessionClasses collected) {
        this.collected = collected;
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
        return collected.of(wrapper);
    }

    WrapperShape shapeOf(String wrapper) {
        return WrapperShape.of(requireNonNull(classesOf(wrapper).get(wrapper)));
    }

    @Override
    public void load(ClassBytecodes[] classes) {
        for (ClassBytecodes type : classes) {
            String wrapper = SessionClasses.wrapperOf(type.name());
            if (wrapper.equals(type.name())) {
                newWrappers.add(wrapper);
            }
            collected.put(type.name(), type.bytecodes());
        }
    }

    @Override
    public void redefine(ClassBytecodes[] classes) throws NotImplementedException {
        String wrapper = SessionClasses.wrapperOf(classes[0].name());
        if (!newWrappers.contains(wrapper) && !isCompatible(wrapper, classes)) {
            throw new NotImplementedException("replace the class");
        }
        Arrays.stream(classes).forEach(type -> collected.put(type.name(), type.bytecodes()));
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

    /** Does nothing: the session runs a variable's initializer itself, once JShell has finished. */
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
