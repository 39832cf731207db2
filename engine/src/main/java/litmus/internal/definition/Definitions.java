package litmus.internal.definition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jdk.jshell.JShell;
import litmus.internal.build.ProjectChange;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Symbols;
import litmus.internal.journal.Journal;
import litmus.internal.link.UserCode;
import litmus.internal.session.Cell;
import litmus.internal.session.CompileProblem;
import litmus.internal.session.Definition;
import litmus.internal.source.BlockRewriter;
import litmus.internal.source.Edits;
import litmus.internal.source.ImplicitPermits;
import litmus.internal.source.JavaText;
import litmus.internal.source.Modifiers;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.RecordConstructors;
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
    private final Imports imports;
    private final TypeAndMethodDeclarer typesAndMethods;
    private final GeneratedTypes generated;
    private List<Path> projectFolders = List.of();

    public Definitions(Compiler compiler, WorkerClient workerClient, Journal journal) {
        this.compiler = compiler;
        this.workerClient = workerClient;
        this.registry = new DefinitionRegistry(compiler.methods(), journal);
        this.graph = new DependencyGraph(registry);
        this.snippets = new JShellEvaluator(compiler, registry);
        this.synchronizer = new SnippetSynchronizer(snippets, registry, workerClient);
        this.dryRun = new DryRunCompiler(compiler, registry);
        this.typesAndMethods =
                new TypeAndMethodDeclarer(registry, snippets, synchronizer, dryRun, compiler.fallbacks());
        this.imports = new Imports(compiler, registry, synchronizer, dryRun);
        this.generated = new GeneratedTypes(compiler, registry, synchronizer, workerClient);
        this.variables = new Variables(registry, graph, workerClient, synchronizer);
        workerClient.classes().loadApart(compiler);
        compiler.suggestNamesFrom(kind -> registry.all().stream()
                .filter(each -> each.kind() == kind)
                .map(LiveDefinition::name)
                .toList());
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
     * @param holders by variable name, a class whose field is imported in place of the session's own variable
     */
    public List<String> importsFor(Set<String> words, Map<String, String> holders) {
        List<String> imports = usersImportsFor(words);
        imports.addAll(wrapperImportsFor(words, holders));
        return imports;
    }

    /** The part of {@link #importsFor} that the user wrote. */
    public List<String> usersImportsFor(Set<String> words) {
        return registry.usersImportsFor(words);
    }

    /** The part of {@link #importsFor} that imports the session's own definitions. */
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

    /** Takes the user's own entries. One may be left out only if the worker has loaded no class from it. */
    public void setClassPath(List<Path> entries) {
        workerClient.setClassPath(entries);
        synchronizer.changes().classPath = true;
        readClassesAgain();
    }

    /** Takes in a change to the project, whose classes are in these folders. */
    public void follow(ProjectChange change, List<Path> folders) {
        graph.setProject(change.after());
        synchronizer.changes().changed.addAll(change.ids());
        synchronizer.changes().touched.addAll(change.idsWithOtherErrors());
        if (change.changesApi()) {
            projectFolders = folders;
            if (change.after().classes().stream()
                    .anyMatch(type -> !type.binaryName().contains("."))) {
                compiler.packages().putInUse();
            }
            readClassesAgain();
            Set<String> classes = synchronizer.changes().recompiledClasses;
            change.before().classes().forEach(type -> classes.add(type.binaryName()));
            if (registry.all().stream()
                    .anyMatch(
                            each -> !Collections.disjoint(classes, each.usage().libraries())
                                    || !each.lacks.isEmpty()
                                    || !each.error.isEmpty())) {
                synchronizer.compileAllAgain();
            }
        }
    }

    /** Whether a declaration or an import that compiled before this change may fail in a fresh run. */
    public boolean mayRestOnRemovedCode(ProjectChange change) {
        return registry.imports.keySet().stream().anyMatch(change::mayBreakImport)
                || registry.all().stream().anyMatch(each -> !each.lacks.isEmpty() || !each.error.isEmpty());
    }

    /** For variables whose values belong to classes that have been loaded anew. */
    public void lose(List<String> variableNames) {
        variableNames.forEach(name -> synchronizer.noteReset(requireNonNull(registry.withKey(Symbols.variable(name)))));
    }

    private void readClassesAgain() {
        compiler.setClassPath(Stream.of(WorkerClient.runtimeClassPath(), projectFolders, workerClient.classPath())
                .flatMap(List::stream)
                .toList());
        snippets.classPathChanged();
        synchronizer.changes().affectEveryName();
    }

    public void declareImport(Part part, CellRunId origin) {
        imports.declare(part, origin);
    }

    /** Withdraws the imports that the cell's last run had and these parts lack, unless another cell holds them too. */
    public void keepOnlyImportsAmong(List<Part> parts, CellRunId origin) {
        imports.release(
                origin,
                (text, serial) -> serial < origin.serial()
                        && parts.stream()
                                .noneMatch(part -> part.kind() == Part.Kind.IMPORT
                                        && Imports.textOf(part).equals(text)));
    }

    /** Declares types and methods that stand together in {@code cell}, and may refer to each other. */
    public void declareCode(List<Part> parts, List<Part> cell, CellRunId origin) {
        generated.declareWith(parts, cell, all -> typesAndMethods.declare(all, cell, origin));
    }

    /** See {@link litmus.internal.session.Session#problemsIn}. */
    public List<CompileProblem> problemsIn(List<Cell> cells) {
        return new BrokenDeclarations(registry, dryRun).problemsIn(cells);
    }

    /** Declares the variables of one part and runs their initializers. */
    public Optional<Reply.CodeFault> declareVariables(
            Part part, CellRunId origin, Consumer<Variables.Initialized> listener) {
        return declareVariables(part, javaOf(part, List.of()), origin, listener);
    }

    /** As above, with other code in the place of the part's own. */
    public Optional<Reply.CodeFault> declareVariables(
            Part part, JavaText text, CellRunId origin, Consumer<Variables.Initialized> listener) {
        if (part.names().stream().anyMatch(name -> registry.withKey(Symbols.variable(name.text())) != null)) {
            requireNoProblems(dryRun.ofVariable(part));
        }
        SnippetSynchronizer.Entered entered = synchronizer.enter(part, text, origin);
        List<Problem> problems = withAdvice(part, entered);
        Optional<Reply.CodeFault> fault = variables.initialize(entered.declared(), listener);
        if (fault.isEmpty()) {
            requireNoProblems(problems);
        }
        return fault;
    }

    /** The errors of a declaration of variables. JShell gives only their text, so the session's own javac finds them again. */
    private List<Problem> withAdvice(Part part, SnippetSynchronizer.Entered entered) {
        List<LiveDefinition> waiting = entered.declared().stream()
                .filter(each -> !each.lacks.isEmpty())
                .toList();
        if (entered.problems().isEmpty() && waiting.isEmpty()) {
            return List.of();
        }
        List<Problem> found = dryRun.ofVariable(part);
        if (!entered.problems().isEmpty()) {
            return found.isEmpty() ? entered.problems() : found;
        }
        waiting.forEach(variable -> variable.noteProblems(found));
        // JShell would wait for ever for a class called string.
        List<Problem> errors = found.stream()
                .filter(problem ->
                        problem.missing().isEmpty() && !problem.advice().isEmpty())
                .toList();
        if (!errors.isEmpty()) {
            waiting.forEach(synchronizer::drop);
            throw Problem.failure(errors);
        }
        return List.of();
    }

    /** Drops the definitions or the import with this name, and says whether there were any. */
    public boolean drop(String name) {
        List<LiveDefinition> named = registry.named(name);

        named.forEach(synchronizer::drop);

        // A sealed type may have lost a subtype.
        named.stream().limit(1).forEach(gone -> declareCode(List.of(), List.of(), gone.origin));
        return imports.drop(name) || !named.isEmpty();
    }

    /**
     * Marks as orphaned the definitions that an earlier run of this cell declared, and the run with this serial did
     * not. They stay usable, but the tests that use them become stale. Its imports are withdrawn.
     *
     * @param failed whether the run ended in error, and so may have stopped before their declarations
     * @return their names
     */
    public List<String> orphan(String cellId, int serial, boolean failed) {
        imports.release(new CellRunId(Optional.of(cellId), serial), (text, last) -> last < serial);
        Set<String> names = new TreeSet<>();
        for (LiveDefinition declared : registry.declaredIn(cellId)) {
            if (declared.origin.serial() < serial) {
                declared.orphanReason = failed
                        ? "whose cell failed when it last ran: mend that cell and run it"
                        : "which " + declared.part.location().sourceName()
                                + " no longer holds: declare it in a cell and run that";
                synchronizer.changes().touched.add(declared.id);
                names.add(declared.name());
            }
        }
        return List.copyOf(names);
    }

    /** Makes the tests that rest on a variable stale. The reason is a clause that follows its name. */
    public void orphanVariable(String name, String reason) {
        registry.named(name).forEach(declared -> declared.orphanReason = reason);
    }

    /** Makes the tests that depend on this definition check again whether it blocks them. */
    public void touch(String id) {
        synchronizer.changes().touched.add(id);
    }

    /** The remarks for the user on the cell that has just run, a sentence each. */
    public List<String> takeRemarks(CellRunId origin) {
        return Stream.concat(
                        generated.takeRemarks().stream(),
                        DefinitionRemarks.on(synchronizer.takeReset(), synchronizer.takeCompiled(), origin).stream())
                .toList();
    }

    /** Forgets, in both JVMs, the classes that neither the definitions nor these wrappers lead to. Call it between cells. */
    public void forgetUnusedClasses(Stream<String> otherWrappers) {
        Stream<String> own = registry.all().stream().flatMap(each -> Stream.of(each.wrapper(), each.initializerClass));
        Set<String> roots = Stream.of(own, snippets.wrappersInUse(), otherWrappers)
                .flatMap(wrappers -> wrappers)
                .collect(toSet());
        Set<String> kept = workerClient.classes().keepOnly(compiler.classes().withMentioned(roots));
        synchronizer.keepOnly(kept);
        compiler.keepOnly(kept);
    }

    public List<Definition> describe() {
        record WithOrigin(CellRunId origin, Definition definition) {}
        List<WithOrigin> all = new ArrayList<>();
        for (DefinitionRegistry.Import each : registry.imports.values()) {
            Part part = each.part();
            all.add(new WithOrigin(
                    each.origin(),
                    new Definition(
                            Definition.Kind.IMPORT,
                            each.name(),
                            "import " + each.text(),
                            part.text(),
                            part.location(),
                            List.of(),
                            List.of())));
        }
        registry.all().stream()
                .filter(declared -> !declared.isGenerated())
                .forEach(declared -> all.add(new WithOrigin(declared.origin, declared.describe())));
        all.sort(Comparator.comparingInt(each -> each.origin().serial()));
        return all.stream().map(WithOrigin::definition).toList();
    }

    @Override
    public void close() {
        snippets.close();
    }

    static Edits editsOf(Part part, List<Part> cell) {
        Edits edits = BlockRewriter.edits(part.tokens(), null);
        Modifiers.removeIgnored(part, edits);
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

    static void requireNoProblems(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw Problem.failure(problems);
        }
    }

    /** The classes of each definition that can be used now, other than those that annotation processors wrote. */
    public Map<Definition, UserCode> code() {
        Map<Definition, UserCode> code = new LinkedHashMap<>();
        for (LiveDefinition declared : registry.all()) {
            if (declared.member != null && declared.code != null && !declared.isGenerated()) {
                code.put(declared.describe(), declared.code);
            }
        }
        return code;
    }
}
