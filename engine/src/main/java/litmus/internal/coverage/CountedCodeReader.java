package litmus.internal.coverage;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import litmus.internal.build.ProjectBuild;
import litmus.internal.definition.CompiledDefinition;
import litmus.internal.link.UserCode;
import litmus.internal.source.Part;
import litmus.result.Location;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds, in the classes of a definition or a file, the methods that the user wrote there. */
final class CountedCodeReader {
    /** The method in which a replay compiles an initializer again. */
    static final String REPLAYED = "step$";

    private static final String LAMBDA = "lambda$";

    private final CountedCode code;
    private final Map<ClassNode, ProbedClass> classes = new LinkedHashMap<>();
    private final Map<String, Integer> timesNamed = new HashMap<>();

    private CountedCodeReader(CountedCode code, Collection<byte[]> classFiles, CoveragePass pass) {
        this.code = code;
        // The shorter name first, which is a wrapper before its classes and $9 before $10.
        classFiles.stream()
                .map(pass::probed)
                .map(probed -> Map.entry(probed.read(), probed))
                .filter(each -> (each.getKey().access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_MODULE)) == 0)
                .sorted(Map.Entry.comparingByKey(Comparator.comparing((ClassNode type) -> type.name.length())
                        .thenComparing(type -> type.name)))
                .forEach(each -> classes.put(each.getKey(), each.getValue()));
    }

    static CountedCode of(ProjectBuild.MainFile file, CoveragePass pass) {
        CountedCode code = new CountedCode(
                "file " + file.name(),
                "",
                Location.inFile(file.name(), 1),
                Optional.of(file.path()),
                file.text().lines().toList());
        CountedCodeReader reader = new CountedCodeReader(code, file.classes(), pass);
        reader.classes.keySet().forEach(type -> reader.add(type, type.name, type.methods));
        return code;
    }

    static CountedCode of(CompiledDefinition definition, CoveragePass pass) {
        Part part = definition.part();
        String text = part.source().text();
        int end = text.indexOf('\n', part.last().end());
        CountedCode code = new CountedCode(
                definition.id(),
                definition.name(),
                part.location(),
                Optional.empty(),
                text.substring(text.lastIndexOf('\n', part.first().start()) + 1, end < 0 ? text.length() : end)
                        .lines()
                        .toList());
        new CountedCodeReader(code, definition.code().classes().values(), pass).addDefinition(definition);
        return code;
    }

    /** A wrapper's own methods are generated, but for a method and the lambdas in it. It may hold other overloads too. */
    private void addDefinition(CompiledDefinition definition) {
        ClassNode wrapper = classes.keySet().iterator().next();
        UserCode.Kind kind = definition.code().kind() == UserCode.Kind.STATEMENTS
                ? UserCode.Kind.VARIABLE
                : definition.code().kind();
        List<MethodNode> own = new ArrayList<>();
        if (kind == UserCode.Kind.METHOD) {
            wrapper.methods.stream()
                    .filter(method -> method.name.equals(definition.name()))
                    .skip(definition.overload())
                    .findFirst()
                    .ifPresent(own::add);
            addLambdas(wrapper, own);
        } else if (kind == UserCode.Kind.VARIABLE) {
            // An initializer is plain code, but tests may call the lambdas that it makes.
            wrapper.methods.stream()
                    .filter(method -> method.name.startsWith(LAMBDA))
                    .forEach(own::add);
        }
        String home = definition.part().source().packageName() + "/";
        add(wrapper, home, own);
        List<String> ownClasses = new ArrayList<>();
        // The classes of an earlier declaration may still lie under the wrapper's name.
        List<String> current = Objects.requireNonNullElse(wrapper.nestMembers, List.of());
        for (ClassNode type : classes.keySet().stream()
                .filter(each -> current.contains(each.name))
                .toList()) {
            if (kind != UserCode.Kind.METHOD
                    || ownClasses.stream().anyMatch(outer -> type.name.startsWith(outer + "$"))
                    || own.stream()
                            .anyMatch(method ->
                                    method.name.equals(type.outerMethod) && method.desc.equals(type.outerMethodDesc))) {
                ownClasses.add(type.name);
                String name = (kind == UserCode.Kind.TYPE ? "" : definition.name() + "$")
                        + type.name.substring(wrapper.name.length() + 1).replace("$JShell$anonymous$$", "");
                add(
                        type,
                        home + name,
                        type.methods.stream()
                                .filter(method -> kind != UserCode.Kind.VARIABLE || !method.name.equals("<init>"))
                                .toList());
            }
        }
    }

    private static void addLambdas(ClassNode wrapper, List<MethodNode> own) {
        for (int at = 0; at < own.size(); at++) {
            for (AbstractInsnNode instruction : own.get(at).instructions) {
                if (instruction instanceof InvokeDynamicInsnNode call
                        && call.bsmArgs.length > 1
                        && call.bsmArgs[1] instanceof Handle body) {
                    wrapper.methods.stream()
                            .filter(method -> method.name.startsWith(LAMBDA)
                                    && method.name.equals(body.getName())
                                    && !own.contains(method))
                            .findFirst()
                            .ifPresent(own::add);
                }
            }
        }
    }

    /** {@code className} is as in {@code shop/Gear$Tooth}, and ends with the slash for a wrapper. */
    private void add(ClassNode type, String className, List<MethodNode> methods) {
        // Javac's numbers for local classes and lambdas change with the code around them.
        String owner =
                className.replaceAll("\\$\\d+", "\\$").replaceAll("\\$+$", "").replace('$', '.');
        String simpleOwner = owner.substring(owner.lastIndexOf('/') + 1);
        for (MethodNode method : methods) {
            if (method.instructions.size() == 0) {
                continue;
            }
            boolean isLambda = method.name.startsWith(LAMBDA);
            String written = isLambda
                    ? method.name
                            .replaceAll("^lambda\\$|\\$[^$]*$", "")
                            .replace("do_it$", code.name)
                            .replace(REPLAYED, code.name)
                    : method.name;
            String name = (simpleOwner.isEmpty() ? "" : simpleOwner + ".")
                    + written
                    + (isLambda ? ".lambda" : "")
                    + parametersOf(method);
            int times = timesNamed.merge(name, 1, Integer::sum);
            code.methods.add(new CountedMethod(
                    code,
                    Objects.requireNonNull(classes.get(type)),
                    method.name + method.desc,
                    owner.replace('/', '.') + "." + written,
                    times == 1 ? name : name + " #" + times,
                    readInstructions(method)));
        }
    }

    /** Notes the lines of its checks, and gives its shape. */
    private int readInstructions(MethodNode method) {
        int shape = 0;
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            // JaCoCo also probes the start of each line that has a call.
            shape = 31 * shape + instruction.getOpcode();
            if (instruction instanceof LineNumberNode number) {
                line = number.line;
            } else if (instruction instanceof MethodInsnNode call && call.owner.startsWith("litmus/check/")) {
                code.linesOfChecks.add(line);
            }
        }
        return shape;
    }

    private static String parametersOf(MethodNode method) {
        return Arrays.stream(Type.getArgumentTypes(method.desc))
                .map(type -> type.getClassName().replaceFirst(".*[.$]", ""))
                .collect(joining(", ", "(", ")"));
    }
}
