package litmus.internal.definition;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import jdk.jshell.JShell;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.DefaultImports;
import litmus.internal.compile.Symbols;
import litmus.internal.journal.Journal;
import litmus.internal.session.Definition;
import litmus.internal.source.BlockRewriter;
import litmus.internal.source.Edits;
import litmus.internal.source.ImplicitPermits;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.RecordConstructors;
import litmus.internal.source.Tokens;
import litmus.internal.worker.Reply;
import litmus.internal.workerclient.WorkerClient;

/** Declares, drops and describes what cells define. A failure is a {@link CellFailure} and changes no working definition. */
public final class Definitions implements AutoCloseable {
    private final Compiler compiler;
    private final WorkerClient workerClient;
    private final DefinitionRegistry registry;
    private final DependencyGraph graph;
    private final JShellEvaluator snippets;
    private final SnippetSynchronizer synchronizer;
    private final DryRunCompiler dryRun;
    private final Variables variables;
    private final TypesAndMethods code;

    public Definitions(Compiler compiler, WorkerClient workerClient, Journal journal) {
        this.compiler = compiler;
        this.workerClient = workerClient;
        this.registry = new DefinitionRegistry(compiler.methods(), journal);
        this.graph = new DependencyGraph(registry);
        this.snippets = new JShellEvaluator(compiler);
        this.synchronizer = new SnippetSynchronizer(snippets, registry, workerClient);
        this.dryRun = new DryRunCompiler(compiler, registry);
        this.code = new TypesAndMethods(registry, snippets, synchronizer, dryRun);
        this.variables = new Variables(registry, graph, workerClient);
    }

    public Journal journal() {
        return registry.journal;
    }

    public DependencyGraph graph() {
        return graph;
    }

    public Variables variables() {
        return variables;
    }

    public JShell shell() {
        return snippets.shell();
    }

    public DefinitionChanges takeChanges() {
        return synchronizer.takeChanges();
    }

    public boolean isDefined(String name) {
        return !registry.named(name).isEmpty();
    }

    /** The declarations with this name. */
    public List<Part> partsNamed(String name) {
        return registry.named(name).stream().map(declared -> declared.part).toList();
    }

    /**
     * The imports that a unit with these words needs.
     *
     * @param holders for the variables that are not to mean what they do today, the class that holds each
     */
    public List<String> importsFor(Set<String> words, Map<String, String> holders) {
        List<String> imports = usersImportsFor(words);
        imports.addAll(wrapperImportsFor(words, holders));
        return imports;
    }

    /** Those of {@link #importsFor} that the user wrote. */
    public List<String> usersImportsFor(Set<String> words) {
        return registry.usersImportsFor(words);
    }

    /** Those of {@link #importsFor} that bring the session's own definitions. */
    public List<String> wrapperImportsFor(Set<String> words, Map<String, String> holders) {
        List<String> imports = registry.wrapperImportsFor(
                words, declared -> declared.kind() == Part.Kind.VARIABLE && holders.containsKey(declared.name()));
        holders.forEach((name, holder) -> {
            if (words.contains(name)) {
                imports.add("static " + holder + "." + name);
            }
        });
        return imports;
    }

    public void addToClassPath(List<Path> entries) {
        compiler.addToClassPath(entries);
        snippets.addToClassPath(entries);
        workerClient.addToClassPath(entries);
        synchronizer.changes().affectEveryName();
    }

    public void declareImport(Part part, CellRunId origin) {
        String text = importText(part);
        DefinitionRegistry.Import same = registry.imports.get(text);
        if (same != null || DefaultImports.CLASSIC.contains(text) || DefaultImports.YIELDING.contains(text)) {
            registry.imports.put(
                    text, new DefinitionRegistry.Import(text, part, origin, same == null ? null : same.snippet()));
            return;
        }
        if (text.endsWith("*")) {
            compiler.preferToDefaults(text);
        } else if (registry.imports.values().stream().anyMatch(old -> text.endsWith("." + old.name()))) {
            require(dryRun.ofImport(part));
        }
        require(synchronizer
                .enter(
                        part,
                        new JavaText(part.source())
                                .add("import " + text + ";", part.last().start()),
                        origin)
                .problems());
    }

    /** Declares types and methods that stand together in {@code cell}, and may refer to each other. */
    public void declareCode(List<Part> parts, List<Part> cell, CellRunId origin) {
        code.declare(parts, cell, origin);
    }

    /** Declares the variables of one part and runs their initializers. */
    public Optional<Reply.CodeFault> declareVariables(
            Part part, CellRunId origin, Consumer<Variables.Initialized> listener) {
        JavaText text = javaOf(part, List.of());
        if (part.names().stream().anyMatch(name -> registry.withKey(Symbols.variable(name.text())) != null)) {
            require(dryRun.ofVariable(part));
        }
        SnippetSynchronizer.Entered entered = synchronizer.enter(part, text, origin);
        Optional<Reply.CodeFault> fault = variables.initialize(entered.declared(), listener);
        if (fault.isEmpty()) {
            require(entered.problems());
        }
        return fault;
    }

    /** Drops the definitions or the import with this name, and says whether there were any. */
    public boolean drop(String name) {
        List<LiveDefinition> named = registry.named(name);
        List<DefinitionRegistry.Import> imports = registry.imports.values().stream()
                .filter(each -> each.name().equals(name)
                        || each.text().replaceFirst("^static ", "").equals(name))
                .toList();
        named.forEach(synchronizer::drop);
        imports.forEach(each -> compiler.forgetPreference(each.text()));
        imports.forEach(synchronizer::drop);
        return !named.isEmpty() || !imports.isEmpty();
    }

    /**
     * Marks what a cell declared before the run with this serial, and did not declare again. They stay usable.
     *
     * @param failed whether that run ended in error, and so may not have got to them
     * @return their names
     */
    public List<String> orphan(String cellId, int serial, boolean failed) {
        Set<String> names = new TreeSet<>();
        for (LiveDefinition declared : registry.declaredIn(cellId)) {
            if (declared.origin.serial() < serial) {
                declared.orphaned = failed
                        ? "whose cell failed when it last ran: mend that cell and run it"
                        : "which " + declared.part.location().sourceName()
                                + " no longer holds: declare it in a cell and run that";
                synchronizer.changes().touched.add(declared.id);
                names.add(declared.name());
            }
        }
        return List.copyOf(names);
    }

    /** Has the tests that reach this definition look again at what it means to them. */
    public void touch(String id) {
        synchronizer.changes().touched.add(id);
    }

    /** What the user should know of the cell that has just run, a sentence each. */
    public List<String> takeRemarks(CellRunId origin) {
        return DefinitionRemarks.on(synchronizer.takeReset(), synchronizer.takeCompiled(), origin);
    }

    public List<Definition> describe() {
        record Aged(CellRunId origin, Definition definition) {}
        List<Aged> all = new ArrayList<>();
        for (DefinitionRegistry.Import each : registry.imports.values()) {
            Part part = each.part();
            all.add(new Aged(
                    each.origin(),
                    new Definition(
                            Definition.Kind.IMPORT,
                            each.name(),
                            "import " + each.text(),
                            part.text(),
                            part.location(),
                            List.of())));
        }
        registry.all().forEach(declared -> all.add(new Aged(declared.origin, declared.describe())));
        all.sort(Comparator.comparingInt(aged -> aged.origin().serial()));
        return all.stream().map(Aged::definition).toList();
    }

    @Override
    public void close() {
        snippets.close();
    }

    static String importText(Part part) {
        return Tokens.text(part.bareTokens().subList(1, part.bareTokens().size()))
                .replaceAll(" ?\\. ?", ".");
    }

    static Edits editsOf(Part part, List<Part> cell) {
        Edits edits = BlockRewriter.edits(part.tokens(), null);
        if (part.kind() == Part.Kind.TYPE) {
            ImplicitPermits.addPermits(part, cell, edits);
            RecordConstructors.openConstructors(part, edits);
        }
        return edits;
    }

    static JavaText javaOf(Part part, List<Part> cell) {
        JavaText text = new JavaText(part.source());
        editsOf(part, cell).apply(part.tokens(), text);
        return part.kind() == Part.Kind.VARIABLE && !part.last().is(";")
                ? text.add(";", part.last().end() - 1)
                : text;
    }

    static void require(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw Problem.failure(problems);
        }
    }
}
