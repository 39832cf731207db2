package litmus.internal.link;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.check.LitmusProbe;
import litmus.internal.isolation.Origin;
import litmus.internal.isolation.StudentCalls;
import litmus.internal.worker.MethodLinks;
import litmus.internal.worker.Request;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Goes through a student's linked classes. Each use of a member of Litmus, of a test library or of the tests is refused
 * when it is reached, unless it is known to be harmless. The rest of the class still runs.
 */
public final class StudentScreen {
    /** Matches a class's internal name, a dot and a member. None of these can make a test pass, or shows its values. */
    private static final Pattern HARMLESS = Pattern.compile(
            String.join(
                    "|",
                    "litmus/(match|display|ctest|result|report|run|input)/(?!JudgedCode).*",
                    "litmus/\\w+\\.((CONST\\w+_)?(CHECK|REQUIRE)(?!_OUTPUT|_CODE)\\w*|EXO_(ASSERT\\w*|FAIL)|FAIL\\w*|SUCCEED|HINT)",
                    "litmus/\\w+\\.(TODO|NOT_WRITTEN_YET|CAPTURE|INFO|CTEST_(PASS|FAIL|PANIC|SKIP)|ctest_(fail|panic|assert))",
                    "litmus/check/(LitmusProbe|Recorder)\\.(?!open$|code).*",
                    "litmus/check/LitmusScope\\.(capture|info|entered|reachedEnd|threw|close|runPart)",
                    "litmus/internal/(stop/StopPoint\\.poll|worker/ClassesByName\\.forName|worker/CellValue\\.set)",
                    "litmus/internal/(display/LookAheadRows\\.of|timing/(Timing\\.(run|start|goesOn)|Blackhole\\.consume))",
                    "litmus/internal/\\w+/ExecutedMethods\\.(note|beginInitializer|endInitializer)",
                    "(org/junit/jupiter/api/Assertions|org/junit/Assert|org/opentest4j/AssertionFailedError)\\..*",
                    "org/junit/(jupiter/api/)?function/.*",
                    "org/assertj/core/api/(\\w+Assert\\..*|Assertions\\.(assertThat\\w*|catch\\w+|fail|within|offset|entry|tuple))"));

    /** What a student's own tests may use besides. Their verdicts are theirs to decide, but the code that they test is not theirs to read. */
    private static final Pattern TEST_LANGUAGE =
            Pattern.compile("litmus/(\\w+\\.(?!\\w*_CODE)|check/Litmus(Scope|Property)\\.|property/).*");

    /** These go to {@link StudentCalls}. */
    private static final Pattern REPLACED = Pattern.compile("litmus/.*\\.(REGISTER_PRINTER|registerRenderer)");

    private static final Pattern IN_WRAPPER = Pattern.compile("(REPL/\\$(?:JShell|Cell)\\$\\w+)(?:\\$([^$]*).*)?");
    private static final String PROBE = Type.getInternalName(LitmusProbe.class);
    private static final String LINKS = Type.getInternalName(MethodLinks.class);
    private static final String CALLS = Type.getInternalName(StudentCalls.class);

    private final String ownWrapper;
    private final Set<String> testsNames;
    private final boolean writesTests;

    private StudentScreen(String ownWrapper, Set<String> testsNames, boolean writesTests) {
        this.writesTests = writesTests;
        this.ownWrapper = ownWrapper;
        this.testsNames = testsNames;
    }

    /** Takes the names of the types, methods and variables that belong to the tests. */
    public static LinkedClasses apply(LinkedClasses linked, Set<String> testsNames, boolean writesTests) {
        StudentScreen screen = new StudentScreen(Linker.internal(linked.name()), testsNames, writesTests);
        Map<String, byte[]> classes = new HashMap<>();
        linked.classes().forEach((name, bytes) -> classes.put(name, screen.rewrite(bytes)));
        return linked.with(classes);
    }

    /**
     * For the classes of loaded sources that have a package. They pass through a folder that the student can write to, so
     * they may hold what javac would never give. One that would stand in for a protected class is left out.
     */
    public static Request.SetProject apply(Request.SetProject loaded) {
        StudentScreen screen = new StudentScreen("", Set.of(), false);
        Map<String, Request.ProjectClass> classes = new HashMap<>();
        loaded.classes().forEach((name, type) -> {
            if (screen.forbidden(Linker.internal(name), "").isEmpty() && !name.startsWith("litmus.")) {
                classes.put(name, new Request.ProjectClass(type.folder(), screen.rewrite(type.bytes())));
            }
        });
        return new Request.SetProject(loaded.folders(), classes, loaded.removed());
    }

    private byte[] rewrite(byte[] classFile) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(classFile)
                .accept(
                        new ClassVisitor(Opcodes.ASM9, writer) {
                            @Override
                            public void visit(
                                    int version,
                                    int access,
                                    String name,
                                    String signature,
                                    String parent,
                                    String[] interfaces) {
                                super.visit(
                                        version,
                                        access,
                                        name,
                                        signature,
                                        asSupertype(parent),
                                        Stream.of(interfaces)
                                                .map(StudentScreen.this::asSupertype)
                                                .toArray(String[]::new));
                            }

                            @Override
                            public MethodVisitor visitMethod(
                                    int access, String name, String descriptor, String signature, String[] exceptions) {
                                return new CodeScreen(
                                        super.visitMethod(access, name, descriptor, signature, exceptions));
                            }
                        },
                        0);
        return writer.toByteArray();
    }

    /** A subtype would offer the members under its own name. With a supertype that does not exist, it fails to load. */
    private String asSupertype(String type) {
        return forbidden(type, "<init>")
                .map(name -> name.replace('.', ' ') + ", which is for the tests")
                .orElse(type);
    }

    /** The name to show, if a student may not use this member. */
    private Optional<String> forbidden(String owner, String member) {
        // Only a wrapper may use the session's classes, and it never does so by the names that they have in the worker.
        boolean isSessions = owner.startsWith("REPL/") ? ownWrapper.isEmpty() : !owner.matches(".*/.*|\\[.*");
        if (isSessions) {
            return Optional.of(owner);
        }
        Matcher wrapper = IN_WRAPPER.matcher(owner);
        if (wrapper.matches()) {
            String name = wrapper.group(2) == null ? member : wrapper.group(2);
            boolean isOwn = wrapper.group(1).equals(ownWrapper);
            boolean isTests = testsNames.contains(name) || owner.contains("$Cell$") || name.startsWith("do_it$");
            return isTests && !isOwn ? Optional.of(name) : Optional.empty();
        }
        boolean isProtected = Stream.of("litmus/", "sun/misc/", "sun/reflect/").anyMatch(owner::startsWith)
                || Origin.isInTestLibrary(owner);
        if (!isProtected || isHarmless(owner + "." + member)) {
            return Optional.empty();
        }
        String type = owner.substring(owner.lastIndexOf('/') + 1);
        return Optional.of(
                member.equals("<init>") ? type : owner.equals("litmus/" + type) ? member : type + "." + member);
    }

    private boolean isHarmless(String member) {
        return (HARMLESS.matcher(member).matches()
                        || (writesTests && TEST_LANGUAGE.matcher(member).matches()))
                && !REPLACED.matcher(member).matches();
    }

    private final class CodeScreen extends MethodVisitor {
        CodeScreen(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            screen(owner, name);
            super.visitFieldInsn(opcode, owner, name, descriptor);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (REPLACED.matcher(owner + "." + name).matches()) {
                super.visitMethodInsn(opcode, CALLS, name, descriptor, false);
            } else if (owner.equals(PROBE) && name.equals("open")) {
                // The usual probes are reused, so one that the student kept would later judge a check of the tests.
                super.visitMethodInsn(opcode, owner, "openApart", descriptor, false);
            } else {
                screen(owner, name);
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }
        }

        /** A call of a top-level method is one of these too. The worker judges that, as it knows whose the method is. */
        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            if (!bootstrap.getOwner().equals(LINKS) || ownWrapper.isEmpty()) {
                screenConstant(bootstrap);
            }
            Stream.of(arguments).forEach(this::screenConstant);
            super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        }

        @Override
        public void visitLdcInsn(Object constant) {
            screenConstant(constant);
            super.visitLdcInsn(constant);
        }

        private void screenConstant(Object constant) {
            if (constant instanceof Handle handle) {
                screen(handle.getOwner(), handle.getName());
            } else if (constant instanceof ConstantDynamic computed) {
                screenConstant(computed.getBootstrapMethod());
                IntStream.range(0, computed.getBootstrapMethodArgumentCount())
                        .forEach(at -> screenConstant(computed.getBootstrapMethodArgument(at)));
            }
        }

        private void screen(String owner, String member) {
            forbidden(owner, member).ifPresent(name -> {
                super.visitLdcInsn(name);
                super.visitMethodInsn(Opcodes.INVOKESTATIC, CALLS, "refuse", "(Ljava/lang/String;)V", false);
            });
        }
    }
}
