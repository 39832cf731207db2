package litmus.internal.link;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import litmus.internal.worker.Request;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Lifts a type that a cell declared out of its wrapper, as far as reflection can tell. */
public final class TypeLifter {
    private TypeLifter() {}

    /** The classes of a type's wrapper, as they stand in for the usual ones. */
    static Request.Classes lift(LinkedClasses linked, String typeName) {
        LinkedClasses nested = withOwnNest(linked, typeName);
        return new Request.Classes(nested.classes(), Map.of(nested.name(), asTopLevel(nested, typeName)));
    }

    /** The class file of the type, as that of a top-level class. */
    public static byte[] asTopLevel(LinkedClasses linked, String typeName) {
        String type = linked.name() + "$" + typeName;
        return rewrite(requireNonNull(linked.classes().get(type)), next -> new ClassVisitor(Opcodes.ASM9, next) {
            @Override
            public void visitInnerClass(String name, String outerName, String innerName, int access) {
                if (!name.equals(Linker.internal(type))) {
                    super.visitInnerClass(name, outerName, innerName, access);
                }
            }
        });
    }

    /** Makes the type the host of the classes in it, in place of its wrapper. */
    public static LinkedClasses withOwnNest(LinkedClasses linked, String typeName) {
        String type = Linker.internal(linked.name()) + "$" + typeName;
        List<String> all = linked.classes().keySet().stream()
                .map(Linker::internal)
                .sorted()
                .toList();
        Map<String, byte[]> classes = new HashMap<>();
        linked.classes().forEach((name, bytes) -> classes.put(name, rewrite(bytes, next -> ownNest(next, type, all))));
        return linked.with(classes);
    }

    private static ClassVisitor ownNest(ClassVisitor next, String type, List<String> classesOfWrapper) {
        return new ClassVisitor(Opcodes.ASM9, next) {
            private String self = "";

            @Override
            public void visit(
                    int version, int access, String name, String signature, String parent, String[] interfaces) {
                self = name;
                super.visit(version, access, name, signature, parent, interfaces);
            }

            @Override
            public void visitNestHost(String wrapper) {
                if (self.equals(type)) {
                    classesOfWrapper.stream()
                            .filter(name -> name.startsWith(type + "$"))
                            .forEach(super::visitNestMember);
                } else {
                    super.visitNestHost(Linker.isWithin(self, type) ? type : wrapper);
                }
            }

            @Override
            public void visitNestMember(String member) {
                if (!Linker.isWithin(member, type)) {
                    super.visitNestMember(member);
                }
            }
        };
    }

    private static byte[] rewrite(byte[] classFile, UnaryOperator<ClassVisitor> pass) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(pass.apply(writer), 0);
        return writer.toByteArray();
    }
}
