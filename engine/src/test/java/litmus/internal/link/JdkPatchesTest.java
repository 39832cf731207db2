package litmus.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.worker.EffectGuard;
import litmus.internal.worker.ExitTrap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The patches find their methods by name, so a JDK that renames one would lose its guard without a word. */
class JdkPatchesTest {
    private static final Map<String, byte[]> EFFECTS = JdkPatches.forEffects(Map.of());

    private static ClassNode read(ClassReader reader) {
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        return type;
    }

    private static List<Object> constants(MethodNode method) {
        return Stream.of(method.instructions.toArray())
                .filter(LdcInsnNode.class::isInstance)
                .map(load -> ((LdcInsnNode) load).cst)
                .toList();
    }

    /** The methods that load this class before any constant of their own. */
    private static List<MethodNode> asking(Class<?> guard, byte[] patched) {
        return read(new ClassReader(patched)).methods.stream()
                .filter(method -> constants(method).indexOf(guard.getName()) == 0)
                .toList();
    }

    private static List<String> members(ClassNode type) {
        List<String> members = new ArrayList<>();
        type.fields.forEach(field -> members.add(field.access + field.name + field.desc));
        type.methods.forEach(method -> members.add(method.access + method.name + method.desc));
        return members;
    }

    @Test
    void exitAndHaltAskTheTrap() {
        assertThat(asking(ExitTrap.class, JdkPatches.forExits().get("java.lang.Runtime")))
                .extracting(method -> method.name)
                .containsExactlyInAnyOrder("exit", "halt");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            java.io.FileOutputStream,                  writes a file,    open write
            java.io.RandomAccessFile,                  writes a file,    open
            java.io.File,                              writes a file,    createNewFile createTempFile delete mkdir renameTo
            java.nio.file.Files,                       writes a file,    newOutputStream newByteChannel createDirectory copy move delete
            java.nio.channels.FileChannel,             writes a file,    open
            java.nio.channels.AsynchronousFileChannel, writes a file,    open
            java.lang.ProcessBuilder,                  starts a program, start
            java.net.InetAddress,                      uses the network, getAddressesFromNameService
            sun.nio.ch.Net,                            uses the network, connect bind
            sun.nio.ch.NioSocketImpl,                  uses the network, write
            sun.nio.ch.UnixDomainSockets,              uses the network, connect bind
            """)
    void thisJdkHasEachGuardedMethod(String owner, String effect, String methods) {
        List<MethodNode> guarded = asking(EffectGuard.class, EFFECTS.get(owner));

        assertThat(guarded).extracting(method -> method.name).contains(methods.split(" "));
        assertThat(guarded).extracting(method -> constants(method).get(1)).containsOnly(effect);
    }

    @Test
    void readingIsNotGuarded() {
        assertThat(Stream.of("java.io.File", "java.nio.file.Files")
                        .flatMap(owner -> asking(EffectGuard.class, EFFECTS.get(owner)).stream()))
                .extracting(method -> method.name)
                .isNotEmpty()
                .doesNotContain("exists", "list", "newInputStream", "readAllBytes", "readString");
    }

    /** The JVM refuses a redefinition with other members. */
    @Test
    void aPatchedClassKeepsItsMembers() throws IOException {
        Map<String, byte[]> all = new HashMap<>(EFFECTS);
        all.putAll(JdkPatches.forExits());
        for (Map.Entry<String, byte[]> each : all.entrySet()) {
            ClassNode patched = read(new ClassReader(each.getValue()));
            assertThat(members(patched)).isEqualTo(members(read(new ClassReader(each.getKey()))));
        }
    }

    /** The JVM does not verify the JDK's own classes, so a wrong slot would crash it. */
    @Test
    void theGuardIsGivenTheArgumentThatHoldsTheMode() {
        List<String> types = new ArrayList<>();
        for (byte[] patched : EFFECTS.values()) {
            for (MethodNode method : asking(EffectGuard.class, patched)) {
                int first = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
                Stream.of(method.instructions.toArray())
                        .takeWhile(each -> !(each instanceof MethodInsnNode call && call.name.equals("accept")))
                        .filter(VarInsnNode.class::isInstance)
                        .map(load -> Type.getArgumentTypes(method.desc)[((VarInsnNode) load).var - first])
                        .forEach(type -> types.add(type.getClassName()));
            }
        }
        assertThat(types).containsExactlyInAnyOrder("int", "java.util.Set", "java.util.Set", "java.util.Set");
    }
}
