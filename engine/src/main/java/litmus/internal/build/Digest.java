package litmus.internal.build;

import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Hashes of 64 bits, which tell one version of a file, a class or a method from another. */
final class Digest {
    private Digest() {}

    /** Two checksums with different polynomials, as the processor computes those many times as fast as SHA. */
    static long of(byte[] bytes) {
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        first.update(bytes);
        second.update(bytes);
        return first.getValue() << 32 | second.getValue();
    }

    /** Of a class file that has only what {@code content} puts in it. */
    static long ofClassPart(Consumer<ClassVisitor> content) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, 0, "", null, null, null);
        content.accept(writer);
        return of(writer.toByteArray());
    }
}
