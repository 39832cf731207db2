package litmus.internal.definition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.StandardLocation;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import litmus.internal.compile.ClassPathFiles;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.SessionClasses;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.WarmJavac;
import litmus.internal.javac.session.JShellRecords;
import litmus.internal.javac.session.JShellTaskPool;
import litmus.internal.javac.session.NeededImports;
import litmus.internal.javac.session.ParsedUnit;
import litmus.internal.javac.session.UnitObserver;
import litmus.internal.source.Declarations;
import litmus.internal.source.JavaText;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** The session's JShell, started at the first declaration, and what it compiles for each snippet. */
final class JShellEvaluator implements AutoCloseable {
    private static final Pattern WRAPPER = Pattern.compile("\\$JShell\\$\\d\\w*");

    private static final WarmJavac.Spares<JShellTaskPool> SPARES = new WarmJavac.Spares<>(JShellTaskPool::new);

    private final Compiler compiler;
    private final DefinitionRegistry registry;
    private final ClassCollectingControl classCollector;
    private final Map<String, CompiledMember> compiled = new LinkedHashMap<>();
    private @Nullable JShell shell;
    private @Nullable JShellRecords records;
    private @Nullable NeededImports imports;
    private @Nullable WarmJavac<JShellTaskPool> javac;
    private @Nullable JavaText entering;
    private @Nullable Snippet idleImport;
    private boolean evaluating;
    private Set<String> declaring = Set.of();
    private @Nullable Postponed postponed;
    private List<String> declaringNames = List.of();
    private int serial;

    /** {@code compiled} has the snippet's own members and those of every dependent that JShell compiled again. */
    record Outcome(List<SnippetEvent> events, Map<String, CompiledMember> compiled) {}

    JShellEvaluator(Compiler compiler, DefinitionRegistry registry) {
        this.registry = registry;
        this.compiler = compiler;
        this.classCollector = new ClassCollectingControl(compiler.classes());
    }

    ClassCollectingControl classCollector() {
        return classCollector;
    }

    JShell shell() {
        if (shell == null) {
            WarmJavac<JShellTaskPool> taken = SPARES.take(compiler, compiler.plugins(new Observer(), () -> evaluating));
            javac = taken;
            shell = JShell.builder()
                    .executionEngine(new Provider(), Map.of())
                    // With -g, a NullPointerException names the local variable.
                    .compilerOptions(Stream.concat(Stream.of("-g"), compiler.options().stream())
                            .toArray(String[]::new))
                    .fileManager(standard -> taken.files())
                    .build();
            taken.javac().serve(shell);
            records = new JShellRecords(shell);
            imports = new NeededImports(shell);
        }
        return shell;
    }

    void classPathChanged() {
        if (shell == null) {
            return;
        }
        // This has JShell forget the classes that it has read. But it can only add to its path, so that is then set
        // here.
        shell.addToClasspath(compiler.classPath().stream().map(Path::toString).collect(joining(File.pathSeparator)));
        ClassPathFiles files = requireNonNull(javac).files();
        new JShellTaskPool(files).serve(shell);
        try {
            files.setLocation(
                    StandardLocation.CLASS_PATH,
                    compiler.classPath().stream().map(Path::toFile).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * A type or a method that JShell is to keep although it does not compile.
     *
     * @param awaited the names without which it does not; empty if it is not to be tried at all
     */
    record Postponed(String name, Set<String> awaited) {}

    /** Has JShell take a declaration as one that waits, while {@code entering} gives it to {@link #eval}. */
    <T> T postponing(Postponed declaration, Supplier<T> entering) {
        postponed = declaration;
        try {
            return entering.get();
        } finally {
            postponed = null;
        }
    }

    /** {@code ids} are those of the variables or the type that the text declares, and {@code names} all that it does. */
    Outcome eval(JavaText text, Set<String> ids, List<String> names) {
        declaringNames = names;
        entering = text;
        try {
            return collectOutcome(ids, () -> evaluate(text.toString(), names));
        } finally {
            entering = null;
        }
    }

    private List<SnippetEvent> evaluate(String source, List<String> names) {
        JShell started = shell();
        // An import declares no name of its own, and can make JShell compile any definition again.
        return names.isEmpty()
                ? started.eval(source)
                : requireNonNull(imports).declaring(source, names, () -> started.eval(source));
    }

    /** JShell compiles every declaration again when an import on demand comes or goes, and this one changes no name. */
    Outcome compileAllAgain() {
        Snippet present = idleImport;
        declaringNames = List.of();
        Outcome outcome = present != null
                ? drop(present)
                : collectOutcome(Set.of(), () -> shell().eval("import java.lang.Object.*;"));
        idleImport = present != null ? null : outcome.events().get(0).snippet();
        return outcome;
    }

    Outcome drop(Snippet snippet) {
        declaringNames = List.of();
        return collectOutcome(Set.of(), () -> shell().drop(snippet));
    }

    /** Those whose names JShell may give to a class again. */
    Stream<String> wrappersInUse() {
        return records == null ? Stream.empty() : compiler.classes().wrappers().filter(records.namesInUse());
    }

    void keepOnly(Set<String> wrappers) {
        if (records != null) {
            records.prune(name -> !wrappers.contains(SessionClasses.wrapperOf(name)));
        }
    }

    private Outcome collectOutcome(Set<String> ids, Supplier<List<SnippetEvent>> action) {
        compiled.clear();
        classCollector.beginSnippet();
        declaring = ids;
        serial++;
        evaluating = true;
        try {
            List<SnippetEvent> events = action.get();
            requireNonNull(records).follow(events);
            return new Outcome(events, new LinkedHashMap<>(compiled));
        } finally {
            evaluating = false;
        }
    }

    @Override
    public void close() {
        if (shell != null) {
            shell.close();
        }
        if (javac != null) {
            SPARES.giveBack(javac, compiler);
            javac = null;
        }
    }

    private final class Observer implements UnitObserver {
        @Override
        public void parsed(ParsedUnit unit) {
            ClassTree wrapper = unit.wrapper();
            if (compiler.packages().areInUse()) {
                place(unit);
            }
            if (evaluating && WRAPPER.matcher(wrapper.getSimpleName()).matches()) {
                Optional<String> variable = CompiledMember.variableOf(wrapper)
                        .map(field -> Symbols.variable(field.getName().toString()));
                if (variable.isPresent() && !declaring.contains(variable.get())) {
                    unit.dropInitializer();
                    unit.unqualifySessionClasses();
                } else if (wrapper.getMembers().stream().anyMatch(this::isDeclaredType)) {
                    classCollector.declaringType(Names.SESSION_PACKAGE + "." + wrapper.getSimpleName());
                    unit.stamp(serial);
                }
                addKeptImports(unit);
                if (postponed != null
                        && (postponed.awaited().isEmpty()
                                || !(unit.importedNames().containsAll(postponed.awaited()) || unit.hasStubBodies()))) {
                    unit.makeUnresolvable(postponed.name());
                }
            }
            Set<String> identifiers = unit.identifiers();
            if (evaluating) {
                unit.keepImportsOf(identifiers);
            }
            compiler.addDefaultImports(unit, identifiers, !evaluating);
        }

        @Override
        public void analysed(TreePath type, Trees trees) {
            if (evaluating
                    && WRAPPER.matcher(((ClassTree) type.getLeaf()).getSimpleName())
                            .matches()) {
                CompiledMember.of(type, trees).forEach(member -> compiled.put(member.key(), member));
                if (entering != null) {
                    SnippetSuspicions.find(type, trees, entering, compiler.remarks());
                }
            }
        }

        /** A definition that JShell compiles again stays in its own package. */
        private void place(ParsedUnit unit) {
            String wrapper = unit.wrapper().getSimpleName().toString();
            boolean isDefinition = evaluating && WRAPPER.matcher(wrapper).matches();
            String packageName = otherDefinitionsIn(unit)
                    .filter(declared -> isDefinition)
                    .map(declared -> declared.part.source().packageName())
                    .reduce((earlier, later) -> later)
                    .orElse(
                            entering == null
                                    ? compiler.packages().current()
                                    : entering.source().packageName());
            if (isDefinition) {
                compiler.packages().noteWrapper(wrapper, packageName);
            }
            unit.placeIn(packageName);
        }

        /** Those in the unit that are not being declared now. */
        private Stream<LiveDefinition> otherDefinitionsIn(ParsedUnit unit) {
            return unit.wrapper().getMembers().stream()
                    .map(Declarations::name)
                    .filter(name -> !declaringNames.contains(name))
                    .flatMap(name -> registry.named(name).stream());
        }

        private void addKeptImports(ParsedUnit unit) {
            otherDefinitionsIn(unit)
                    .forEach(declared -> declared.keptImports.forEach((name, single) -> {
                        if (!unit.importedNames().contains(name)) {
                            unit.addImport(single);
                        }
                    }));
        }

        private boolean isDeclaredType(Tree member) {
            return member instanceof ClassTree type
                    && declaring.contains(Symbols.type(type.getSimpleName().toString()));
        }
    }

    private final class Provider implements ExecutionControlProvider {
        @Override
        public String name() {
            return "litmus";
        }

        @Override
        public ExecutionControl generate(ExecutionEnv environment, Map<String, String> parameters) {
            return classCollector;
        }
    }
}
