package litmus.internal.link;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import litmus.internal.worker.Request;
import litmus.result.Location;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes that javac made of one definition, one unit of statements or tests, or one class of a project. */
public final class UserCode {
    private final String name;
    private final Kind kind;
    private final Location source;
    private final Map<String, byte[]> compiled;
    private final IntUnaryOperator userLines;
    private final Function<Map<String, byte[]>, Request.Classes> linker;

    /** What the code was written as. */
    public enum Kind {
        TYPE,
        METHOD,
        /** A variable, with its initializer. */
        VARIABLE,
        /** Statements, or set-up that was compiled again for a replay. */
        STATEMENTS,
        TESTS,
        PROJECT
    }

    /** {@code linker} readies classes that already have the user's lines for the worker. */
    public UserCode(
            String name,
            Kind kind,
            Location source,
            Map<String, byte[]> compiled,
            IntUnaryOperator userLines,
            Function<Map<String, byte[]>, Request.Classes> linker) {
        this.name = name;
        this.kind = kind;
        this.source = source;
        this.compiled = compiled;
        this.userLines = userLines;
        this.linker = linker;
    }

    /** The name under which the worker is sent its wrapper, or the name of a project's class. */
    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    /** A place in the cell or file that it is from. */
    public Location source() {
        return source;
    }

    /** The same classes, for a cell that has run again under another number. */
    public UserCode at(Location place) {
        return new UserCode(name, kind, place, compiled, userLines, linker);
    }

    /** The same classes, each of which goes through a last rewriting after it is linked. */
    public UserCode finishedBy(UnaryOperator<byte[]> last) {
        return new UserCode(
                name,
                kind,
                source,
                compiled,
                userLines,
                linker.andThen(linked -> new Request.Classes(
                        LinkedClasses.each(linked.byName(), last), LinkedClasses.each(linked.asTopLevel(), last))));
    }

    /** Javac's class files by binary name, with the lines of the user's cell or file. */
    public Map<String, byte[]> classes() {
        Map<String, byte[]> classes = new TreeMap<>();
        compiled.forEach((each, bytes) -> classes.put(each, kind == Kind.PROJECT ? bytes : withUserLines(bytes)));
        return classes;
    }

    /** What the worker is to load in place of the usual classes. Empty if the passes change nothing. */
    public Optional<Request.Classes> after(List<ClassPass> passes) {
        List<ClassPass> wanting =
                passes.stream().filter(pass -> pass.wants(this)).toList();
        Map<String, byte[]> classes = wanting.isEmpty() ? Map.of() : classes();
        boolean isChanged = false;
        for (ClassPass pass : wanting) {
            Map<String, byte[]> changed = pass.rewrite(this, Map.copyOf(classes));
            classes.putAll(changed);
            isChanged |= !changed.isEmpty();
        }
        return isChanged ? Optional.of(linker.apply(classes)) : Optional.empty();
    }

    private byte[] withUserLines(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, 0);
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode line) {
                    line.line = Math.min(userLines.applyAsInt(line.line), 0xffff);
                }
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
