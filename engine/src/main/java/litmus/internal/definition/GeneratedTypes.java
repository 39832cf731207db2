package litmus.internal.definition;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Symbols;
import litmus.internal.generate.GeneratedFile;
import litmus.internal.generate.SourceGenerator;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.SourceSpan;
import litmus.internal.workerclient.WorkerClient;

/**
 * Keeps what annotation processors write for the session's types. Each class that they write is declared as if a cell
 * held it. As in a build, they are given every annotated type at once.
 */
final class GeneratedTypes {
    private final Compiler compiler;
    private final DefinitionRegistry registry;
    private final SnippetSynchronizer synchronizer;
    private final WorkerClient workerClient;

    private final List<String> remarks = new ArrayList<>();
    private Set<String> liveNames = Set.of();

    GeneratedTypes(
            Compiler compiler,
            DefinitionRegistry registry,
            SnippetSynchronizer synchronizer,
            WorkerClient workerClient) {
        this.compiler = compiler;
        this.registry = registry;
        this.synchronizer = synchronizer;
        this.workerClient = workerClient;
    }

    /** Has {@code declare} take the parts together with the generated types that they add or change. */
    void declareWith(List<Part> parts, List<Part> cell, Consumer<List<Part>> declare) {
        Optional<SourceGenerator.Output> output =
                compiler.processors().isEmpty() ? Optional.empty() : generate(parts, cell);
        if (output.isEmpty()) {
            declare.accept(parts);
            return;
        }
        report(output.get().messages(), parts);
        Map<String, Part> generated = new LinkedHashMap<>();
        output.get()
                .sources()
                .forEach((path, text) -> GeneratedFile.typesIn(
                                path, text, compiler.packages().current(), compiler.processors())
                        .forEach(type -> generated.put(type.name(), type)));
        List<Part> changed = generated.values().stream()
                .filter(type -> liveType(type.name())
                        .filter(old ->
                                old.part.code().spelling().equals(type.code().spelling()))
                        .isEmpty())
                .toList();
        try {
            declare.accept(Stream.concat(parts.stream(), changed.stream()).toList());
        } finally {
            // No cell holds them, so no cell's next run may miss them.
            changed.forEach(type -> liveType(type.name())
                    .ifPresent(
                            live -> registry.setOrigin(live, new CellRunId(Optional.empty(), live.origin.serial()))));
        }
        liveNames.stream()
                .filter(name -> !generated.containsKey(name))
                .flatMap(name -> liveType(name).stream())
                .filter(LiveDefinition::isGenerated)
                .forEach(synchronizer::drop);
        liveNames = generated.keySet();
        workerClient.classes().setResources(output.get().resources());
    }

    List<String> takeRemarks() {
        List<String> taken = List.copyOf(remarks);
        remarks.clear();
        return taken;
    }

    /** Empty if these parts cannot change what is generated. Without parts, a type has been dropped. */
    private Optional<SourceGenerator.Output> generate(List<Part> parts, List<Part> cell) {
        Map<String, Part> types = new LinkedHashMap<>();
        registry.all().stream()
                .filter(each -> each.kind() == Part.Kind.TYPE && !each.isGenerated())
                .forEach(each -> types.put(each.name(), each.part));
        parts.stream().filter(part -> part.kind() == Part.Kind.TYPE).forEach(part -> types.put(part.name(), part));
        Predicate<String> isProcessed = compiler.processors().generatingAnnotations();
        List<Part> inputs = new ArrayList<>(types.values().stream()
                .filter(type -> hasAnnotation(type, isProcessed))
                .toList());
        for (int at = 0; at < inputs.size(); at++) {
            inputs.get(at).words().stream()
                    .sorted()
                    .flatMap(word -> Stream.ofNullable(types.get(word)))
                    .filter(type -> !inputs.contains(type))
                    .forEach(inputs::add);
        }
        boolean matters = parts.isEmpty()
                || parts.stream()
                        .anyMatch(part -> inputs.contains(part)
                                || liveType(part.name())
                                        .filter(old -> hasAnnotation(old.part, isProcessed))
                                        .isPresent());
        if (!matters) {
            return Optional.empty();
        }
        return Optional.of(
                inputs.isEmpty()
                        ? SourceGenerator.Output.NONE
                        : compiler.generateSources(inputs.stream()
                                .map(type -> asInput(type, parts.contains(type) ? cell : List.copyOf(types.values())))
                                .toList()));
    }

    /** An error in another cell's type must not keep this cell from running, as the mending may start here. */
    private void report(List<SourceGenerator.Message> messages, List<Part> parts) {
        List<Problem> errors = new ArrayList<>();
        for (SourceGenerator.Message message : messages) {
            Optional<SourceSpan> span =
                    message.place().or(() -> parts.stream().findFirst().map(Part::span));
            boolean isOwn = span.filter(
                            at -> parts.stream().anyMatch(part -> part.source().equals(at.source())))
                    .isPresent();
            if (message.isError() && isOwn) {
                errors.add(new Problem(span.orElseThrow(), message.text(), ""));
            } else if (message.isError() || isOwn) {
                remarks.add(span.map(at -> "At " + at.location() + ": ").orElse("") + message.text());
            }
        }
        Definitions.requireNoProblems(errors);
    }

    private SourceGenerator.Input asInput(Part type, List<Part> neighbours) {
        JavaText text = new JavaText(type.source()).add("public ", type.first().start());
        Definitions.editsOf(type, neighbours).apply(type.tokens(), text);
        return new SourceGenerator.Input(
                compiler.packages().current(), type.name(), registry.usersImportsFor(type.words()), text);
    }

    private Optional<LiveDefinition> liveType(String name) {
        return Optional.ofNullable(registry.withKey(Symbols.type(name)));
    }

    private static boolean hasAnnotation(Part type, Predicate<String> simpleNames) {
        return type.tokens().stream().anyMatch(token -> token.is("@"))
                && type.words().stream().anyMatch(simpleNames);
    }
}
