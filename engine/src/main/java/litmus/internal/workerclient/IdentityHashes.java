package litmus.internal.workerclient;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Tells whether a session could notice the hash codes that the JVM gives out, as in the order of a {@code HashSet} of enum
 * constants. They are the same in every new JVM, and differ in one that has run other files.
 */
final class IdentityHashes {
    private static final List<String> USES_OF_HASHES = List.of(
            "java/util/HashMap",
            "java/util/HashSet",
            "Hashtable",
            "IdentityHashMap",
            "WeakHashMap",
            "toSet",
            "toMap",
            "toUnmodifiable",
            "toConcurrentMap",
            "groupingBy",
            "hashCode");
    /** The JDK's types that have no hash of their own, where they are a key or may become one. */
    private static final Pattern JDK_KEYS = Pattern.compile(
            "java/time/(DayOfWeek|Month)\\b|(Set|Map)<(\\[|Ljava/(lang/(Object|StringBuilder|Runnable|Class)|util/function/))");

    private static final Pattern WRAPPER = Pattern.compile("REPL/\\$(JShell|Cell)\\$\\w+");
    private static final Pattern PRINTED = Pattern.compile("@[0-9a-f]{5,8}\\b");

    private boolean usesHashes;
    private boolean hasPlainKeys;

    /** Whether the text may hold what {@code Object.toString} gives. */
    static boolean mayShowIn(String text) {
        return text.contains("@") && PRINTED.matcher(text).find();
    }

    /** Notes more classes of the session, and says whether they can matter now. */
    boolean matterWith(Collection<byte[]> classFiles) {
        for (byte[] classFile : classFiles) {
            String names = new String(classFile, ISO_8859_1);
            ClassNode type = new ClassNode();
            new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
            boolean isRecord = "java/lang/Record".equals(type.superName);
            // Every record has the name of its own method hashCode.
            usesHashes |= USES_OF_HASHES.stream()
                    .anyMatch(name -> names.contains(name) && !(isRecord && name.equals("hashCode")));
            hasPlainKeys |= hasNoHashOfItsOwn(type)
                    || (mayNameJdkKeys(names) && JDK_KEYS.matcher(names).find());
        }
        return usesHashes && hasPlainKeys;
    }

    private static boolean mayNameJdkKeys(String names) {
        return names.contains("java/time/") || names.contains("Set<") || names.contains("Map<");
    }

    private static boolean hasNoHashOfItsOwn(ClassNode type) {
        return (type.access & (Opcodes.ACC_INTERFACE | Opcodes.ACC_SYNTHETIC)) == 0
                && !WRAPPER.matcher(type.name).matches()
                && type.methods.stream().noneMatch(method -> method.name.equals("hashCode"));
    }
}
