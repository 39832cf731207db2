package litmus.internal.debugger;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static litmus.internal.javac.session.AnchoredNames.THROWS;
import static litmus.internal.javac.session.AnchoredNames.anchored;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.VariableTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.OpenedCompiler;
import litmus.internal.compile.Unit;
import litmus.internal.debug.DebugRequest;
import litmus.internal.debug.FrameScope;
import litmus.internal.definition.Definitions;
import litmus.internal.source.BlockRewriter;
import litmus.internal.source.Edits;
import litmus.internal.source.Expressions;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.internal.source.SwitchExpressions;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.Token;
import litmus.result.Location;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureWriter;

/**
 * Compiles the code that the user evaluates in a frame. It becomes a static method, and the frame's local variables become
 * the fields of a class that only javac sees.
 */
final class FrameCompiler implements AutoCloseable {
    private static final Pattern LOCAL_CLASS = Pattern.compile(".*\\$\\d+([^$\\d][^$]*)");
    /** What javac knows by its binary name: a wrapper or a local class, or else a top-level class. */
    private static final Pattern TOP_LEVEL = Pattern.compile(".*[^l]\\$\\d+[^$]*|REPL\\.\\$\\w+\\$[^$]+|[^$]+");

    private final Compiler compiler;
    private final Definitions definitions;
    private final OpenedCompiler javac;

    FrameCompiler(Compiler compiler, Definitions definitions) {
        this.compiler = compiler;
        this.definitions = definitions;
        this.javac = new OpenedCompiler(compiler);
    }

    DebugRequest.Compiled compile(FrameScope scope, String code) {
        Source source = new Source(code, Location.inFile("the debugger", 1), scope.packageName());
        try {
            List<Part> parts = Splitter.split(source, name -> true);
            if (parts.isEmpty() || !parts.stream().map(Part::kind).allMatch(FrameCompiler::isPlainCode)) {
                return DebugRequest.Compiled.failed("Only expressions and statements can be evaluated here.");
            }
            Part last = parts.get(parts.size() - 1);
            boolean isExpression =
                    last.kind() == Part.Kind.EXPRESSION || last.first().is("this");
            boolean hasValue = isExpression || SwitchExpressions.mayHaveValue(last);
            DebugRequest.Compiled compiled = compile(scope, parts, hasValue);
            boolean mayBeVoid = !isExpression || Expressions.isCall(last.bareTokens());
            return hasValue && mayBeVoid && !compiled.error().isEmpty() ? compile(scope, parts, false) : compiled;
        } catch (SourceFault fault) {
            return DebugRequest.Compiled.failed(String.valueOf(fault.getMessage()));
        }
    }

    @Override
    public void close() {
        javac.close();
    }

    private static boolean isPlainCode(Part.Kind kind) {
        return kind == Part.Kind.EXPRESSION || kind == Part.Kind.STATEMENT || kind == Part.Kind.VARIABLE;
    }

    private DebugRequest.Compiled compile(FrameScope scope, List<Part> parts, boolean hasValue) {
        Unit unit = new Unit(compiler.newUnitName()).add(method(scope, parts, hasValue));
        parts.forEach(part -> unit.addImports(definitions.importsFor(part.words(), Map.of())));
        if (!scope.packageName().isEmpty() && !compiler.packages().areInUse()) {
            unit.addImports(List.of(scope.packageName() + ".*"));
        }
        Map<String, byte[]> classes = new HashMap<>(scope.classes());
        classes.put(FrameLinker.LOCALS, localsClass(scope));
        Compilation compilation = javac.compile(unit, classes);
        if (!compilation.problems().isEmpty()) {
            Problem problem = compilation.reliableProblems().get(0);
            return DebugRequest.Compiled.failed(problem.message()
                    .lines()
                    .filter(line -> !line.strip().startsWith("location: class $"))
                    .collect(joining("\n")));
        }
        return FrameLinker.link(unit, compilation);
    }

    private static JavaText method(FrameScope scope, List<Part> parts, boolean hasValue) {
        Set<String> declared = parts.stream()
                .flatMap(part -> SyntaxTree.of(part).all(VariableTree.class).stream())
                .map(variable -> variable.getName().toString())
                .collect(toSet());
        String header = "public static " + anchored(Object.class) + " " + DebugRequest.Compiled.METHOD + "()" + THROWS;
        // Under the condition, the code may end in a throw or a return of its own.
        JavaText text = new JavaText(parts.get(0).source()).add(header + " { if (true) { ", 0);
        for (Part part : parts) {
            boolean isValue = hasValue && part.equals(parts.get(parts.size() - 1));
            Edits edits = BlockRewriter.edits(part.tokens(), null);
            qualify(scope, part, declared, edits);
            // Without the cast, each arm of a switch would be boxed as it is.
            edits.apply(
                    part.bareTokens(),
                    text.add(
                            isValue ? "return (" + anchored(Object.class) + ") (" : "",
                            part.first().start()));
            boolean isBlock = part.kind() == Part.Kind.STATEMENT && part.last().is("}");
            text.add(isValue ? "); " : isBlock ? " " : "; ", part.last().end() - 1);
        }
        return text.add("} return void.class; }", 0);
    }

    /** Says where each name that belongs to the frame is found. The code's own variables hide those. */
    private static void qualify(FrameScope scope, Part part, Set<String> declared, Edits edits) {
        List<Token> tokens = part.tokens();
        SyntaxTree tree = SyntaxTree.of(part);
        Predicate<Token> isInOwnClass = token -> tree.all(ClassTree.class).stream()
                .anyMatch(type -> tree.start(type) <= token.start() && token.start() < tree.end(type));
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            String before = at == 0 ? "" : tokens.get(at - 1).text();
            boolean isQualified = before.equals(".")
                    || (before.equals(":") && at > 1 && tokens.get(at - 2).is(":"));
            if (!token.isWord()
                    || isQualified
                    || before.equals("case")
                    || (token.is("this") && isInOwnClass.test(token))) {
                continue;
            }
            boolean isCall = at + 1 < tokens.size() && tokens.get(at + 1).is("(") && !before.equals("new");
            if (isCall) {
                member(scope.methods(), token).ifPresent(text -> edits.replace(token, text));
            } else if (!declared.contains(token.text())) {
                meaning(scope, token).ifPresent(text -> edits.replace(token, text));
            }
        }
    }

    private static Optional<String> meaning(FrameScope scope, Token name) {
        if (scope.locals().stream().anyMatch(local -> name.is(local.name()))) {
            return Optional.of(local(name.text()));
        }
        Optional<String> found = member(scope.fields(), name)
                .or(() -> scope.classes().keySet().stream()
                        .sorted()
                        .filter(type -> LOCAL_CLASS.matcher(type).matches()
                                && type.matches(".*\\d" + Pattern.quote(name.text())))
                        .findFirst());
        if (found.isEmpty() && scope.absent().contains(name.text())) {
            throw new SourceFault(
                    name.start(),
                    name.text() + " has no value here. The test runs on a fresh copy of the variables that it uses.");
        } else if (name.is("this")) {
            throw new SourceFault(name.start(), "There is no this here.");
        }
        return found;
    }

    private static Optional<String> member(Map<String, FrameScope.Holder> holders, Token name) {
        return Optional.ofNullable(holders.get(name.text()))
                .map(holder -> (holder.isType() ? typeName(holder.name()) : local(holder.name())) + "." + name.text());
    }

    private static String local(String name) {
        return FrameLinker.LOCALS + "." + FrameLinker.fieldOf(name);
    }

    private static String typeName(String binaryName) {
        Matcher top = TOP_LEVEL.matcher(binaryName);
        int end = top.lookingAt() ? top.end() : binaryName.length();
        return binaryName.substring(0, end) + binaryName.substring(end).replace('$', '.');
    }

    /** A class file can have fields of types that no source could name. */
    private static byte[] localsClass(FrameScope scope) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(
                Opcodes.V17, Opcodes.ACC_PUBLIC, FrameLinker.LOCALS.replace('.', '/'), null, "java/lang/Object", null);
        for (FrameScope.Local local : scope.locals()) {
            SignatureWriter signature = new SignatureWriter() {
                @Override
                public void visitTypeVariable(String name) {
                    String erasure = scope.erasures().getOrDefault(name, "Ljava/lang/Object;");
                    new SignatureReader(erasure).acceptType(this);
                }
            };
            new SignatureReader(local.signature()).acceptType(signature);
            int access = Opcodes.ACC_PUBLIC
                    | Opcodes.ACC_STATIC
                    | (local.name().startsWith("this$") || local.name().equals("this") ? Opcodes.ACC_FINAL : 0);
            writer.visitField(
                    access, FrameLinker.fieldOf(local.name()), local.descriptor(), signature.toString(), null);
        }
        return writer.toByteArray();
    }
}
