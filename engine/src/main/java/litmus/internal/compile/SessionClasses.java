package litmus.internal.compile;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import litmus.internal.javac.session.SessionPackage;
import litmus.internal.value.Names;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** The classes that JShell has compiled, by the wrapper that each is or is nested in. */
public final class SessionClasses implements SessionPackage.Classes {
    private static final Pattern WRAPPER = Pattern.compile("\\$JShell\\$\\w+");

    private final Map<String, Wrapper> wrappers = new HashMap<>();

    /**
     * {@code mentions} are the other wrappers named in this one's signatures. javac reads only those, never the code.
     */
    private record Wrapper(Map<String, byte[]> classes, Set<String> mentions) {
        Wrapper() {
            this(new HashMap<>(), new HashSet<>());
        }
    }

    /** The binary name of the wrapper that a class is or is nested in. */
    public static String wrapperOf(String binaryName) {
        Matcher wrapper = WRAPPER.matcher(binaryName);
        return wrapper.find() ? binaryName.substring(0, wrapper.end()) : binaryName;
    }

    public void put(String binaryName, byte[] bytes) {
        Wrapper wrapper = wrappers.computeIfAbsent(unqualified(wrapperOf(binaryName)), name -> new Wrapper());
        wrapper.classes().put(binaryName, bytes);
        new ClassReader(bytes)
                .accept(
                        new ClassRemapper(new ClassWriter(0), new Remapper(Opcodes.ASM9) {
                            @Override
                            public String map(String name) {
                                WRAPPER.matcher(name)
                                        .results()
                                        .forEach(found -> wrapper.mentions().add(found.group()));
                                return name;
                            }
                        }),
                        ClassReader.SKIP_CODE);
    }

    /** The wrapper's own class and those nested in it, by their binary names. */
    public Map<String, byte[]> of(String wrapper) {
        return wrappers.getOrDefault(unqualified(wrapper), new Wrapper()).classes();
    }

    /** The binary names of its wrappers. */
    public Stream<String> wrappers() {
        return wrappers.keySet().stream().map(SessionClasses::qualified);
    }

    /** These wrappers, and all that their signatures lead to. */
    public Set<String> withMentioned(Set<String> binaryNames) {
        return reach(binaryNames.stream().map(SessionClasses::unqualified).collect(toSet())).stream()
                .map(SessionClasses::qualified)
                .collect(toSet());
    }

    void keepOnly(Set<String> binaryNames) {
        wrappers.keySet().removeIf(name -> !binaryNames.contains(qualified(name)));
    }

    /** Every class, by its name without the package. */
    Map<String, JavaFileObject> all() {
        return reachableFrom(wrappers.keySet());
    }

    @Override
    public Map<String, JavaFileObject> reachableFrom(Set<String> names) {
        Map<String, JavaFileObject> files = new HashMap<>();
        for (String wrapper : reach(names)) {
            of(wrapper).forEach((name, bytes) -> files.put(unqualified(name), MemoryFiles.classFile(name, bytes)));
        }
        return files;
    }

    private Set<String> reach(Set<String> names) {
        Set<String> seen = new HashSet<>(names);
        Deque<String> pending = new ArrayDeque<>(names);
        while (!pending.isEmpty()) {
            Wrapper wrapper = wrappers.get(pending.pop());
            if (wrapper != null) {
                wrapper.mentions().stream().filter(seen::add).forEach(pending::add);
            }
        }
        return seen;
    }

    private static String qualified(String wrapper) {
        return Names.SESSION_PACKAGE + "." + wrapper;
    }

    private static String unqualified(String binaryName) {
        return binaryName.substring(binaryName.indexOf('.') + 1);
    }
}
