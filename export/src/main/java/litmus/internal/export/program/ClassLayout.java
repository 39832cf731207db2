package litmus.internal.export.program;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Version;
import litmus.internal.export.program.ClassDraft.Member;
import litmus.internal.export.program.ClassDraft.MemberKind;
import litmus.internal.export.text.Declarator;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.export.text.SimpleNames;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;
import litmus.internal.source.Part;
import litmus.internal.source.Part.Kind;
import litmus.result.Location;

/**
 * Gives every definition a file. A definition is <em>final</em> if it is what its name means at the end of the notebook.
 * A final class gets a file of its own, and the final methods and variables share the main class or the test class. Code
 * that needs a definition which a later cell replaced goes, with that definition, to a helper class.
 */
final class ClassLayout {
    final ClassDraft tests;

    private final NotebookHistory history;
    private final GeneratedNames names;
    private final FieldInitializers fields;
    private final ProseComments prose;
    private final Function<Version, Optional<MemberPlace>> places;
    private final VariableCode variables;
    private final ClassDraft main;
    private final List<ClassDraft> ownClasses = new ArrayList<>();
    private final List<ClassDraft> helpers = new ArrayList<>();
    private final Map<Version, ClassDraft> owners = new HashMap<>();

    /** @param places empty for a definition that is to be left out */
    ClassLayout(
            NotebookHistory history,
            GeneratedNames names,
            FieldInitializers fields,
            ProseComments prose,
            Function<Version, Optional<MemberPlace>> places) {
        this.places = places;
        this.history = history;
        this.names = names;
        this.fields = fields;
        this.prose = prose;
        variables = new VariableCode(history, fields, names.classes);
        Map<NamespacedName, NameTarget> reserved = new HashMap<>(names.annotations());
        reserved.putAll(history.versions().finals());
        tests = new ClassDraft(names.testClass, true, reserved);
        main = new ClassDraft(names.mainClass, false, Map.of());
        main.header = ProseComments.comment("The methods and values of " + names.file + ".") + "public final class "
                + main.name;
        List<Version> kept = history.versions().finals().values().stream()
                .filter(version -> places.apply(version).isPresent())
                .toList();
        for (Version version : kept) {
            boolean isTest = places.apply(version).orElseThrow().isTest();
            if (version.kind == Kind.TYPE) {
                ownClasses.add(new ClassDraft(version.name(), isTest, Map.of()));
            }
            owners.put(
                    version, version.kind == Kind.TYPE ? ownClasses.get(ownClasses.size() - 1) : isTest ? tests : main);
        }
        kept.forEach(version -> declareIn(version, requireNonNull(owners.get(version))));
        if (!main.members().isEmpty()) {
            main.add(new Member(MemberKind.DEFINITION, 0, "private " + main.name + "() {}", Location.UNKNOWN));
        }
    }

    VariableCode variables() {
        return variables;
    }

    /** The class for code whose names must mean this: the test class if that can be. */
    ClassDraft place(Map<NamespacedName, NameTarget> meanings, long moment) {
        boolean usesOnlyFinals =
                meanings.values().stream().noneMatch(each -> each instanceof Version old && !old.isFinal);
        ClassDraft draft = usesOnlyFinals && tests.accepts(meanings) ? tests : helperFor(meanings, moment);
        bind(draft, meanings);
        return draft;
    }

    List<SourceFile> files() {
        List<ClassDraft> all = new ArrayList<>(List.of(main, tests));
        all.addAll(ownClasses);
        all.addAll(helpers);
        return all.stream()
                .filter(draft -> !draft.members().isEmpty())
                .map(draft -> SourceFile.of(names.packageName, draft, importsOf(draft)))
                .toList();
    }

    private ClassDraft helperFor(Map<NamespacedName, NameTarget> meanings, long moment) {
        if (!helpers.isEmpty() && helpers.get(helpers.size() - 1).accepts(meanings)) {
            return helpers.get(helpers.size() - 1);
        }
        String cell = history.timeline().cellAt(moment).label();
        ClassDraft draft = new ClassDraft(
                names.classes.take(names.mainClass + "At" + JavaNames.capitalised(cell), "Part"), true, Map.of());
        draft.header = ProseComments.comment("Code that " + names.testClass
                        + " calls and cannot hold, with any definitions that it ran on and later cells replaced.")
                + "final class " + draft.name;
        helpers.add(draft);
        return draft;
    }

    /** A replaced method is copied to each class that calls it. A replaced class or variable is declared only once. */
    private void bind(ClassDraft draft, Map<NamespacedName, NameTarget> meanings) {
        List<Version> replaced = new ArrayList<>();
        meanings.forEach((name, meaning) -> {
            if (meaning instanceof Version version && !version.isFinal && !draft.has(name)) {
                replaced.add(version);
            }
        });
        draft.bind(meanings);
        for (Version version : replaced) {
            if (version.kind == Kind.METHOD) {
                addMembers(version, draft);
            } else if (!owners.containsKey(version)) {
                ClassDraft own = helperFor(meaningsOf(version), version.codeMoment);
                owners.put(version, own);
                declareIn(version, own);
            }
        }
    }

    private void declareIn(Version version, ClassDraft draft) {
        addMembers(version, draft);
        bind(draft, meaningsOf(version));
    }

    private Map<NamespacedName, NameTarget> meaningsOf(Version version) {
        Map<NamespacedName, NameTarget> meanings = new HashMap<>();
        for (JournalEntry.Defined defined : version.definitions) {
            String code = version.kind == Kind.VARIABLE ? variables.field(version, "") : code(version, defined, "");
            Set<String> uses = new HashSet<>(defined.uses());
            fields.inlineInitializer(version).ifPresent(initializer -> uses.addAll(initializer.uses()));
            meanings.putAll(history.meanings(SimpleNames.ofMembers(code), uses, version.codeMoment));
        }
        namedClass(version)
                .ifPresent(named -> meanings.putAll(history.meanings(
                        SimpleNames.ofMembers(named.declaration()),
                        named.initializer().uses(),
                        version.codeMoment)));
        meanings.put(version.namespacedName(), version);
        return meanings;
    }

    private Optional<VariableCode.NamedClass> namedClass(Version version) {
        return version.kind == Kind.VARIABLE ? variables.namedClass(version) : Optional.empty();
    }

    private void addMembers(Version version, ClassDraft draft) {
        String access = draft.isTest ? "" : "public ";
        String modifiers = (version.isFinal ? places.apply(version).orElseThrow() : MemberPlace.TESTS).modifiers();
        for (JournalEntry.Defined defined : version.definitions) {
            Part part = history.timeline().part(defined);
            long declared = history.timeline().declared(defined);
            String comments = JavaCode.commentsAbove(part);
            String code;
            if (version.kind == Kind.VARIABLE) {
                code = variables.field(version, modifiers);
                comments = new Declarator(part, version.name()).isFirst() ? comments : "";
            } else if (version.kind == Kind.METHOD) {
                code = code(version, defined, modifiers);
            } else {
                // JUnit 4 runs only public classes, which in a session every class is.
                boolean isPublic = modifiers.contains("public")
                        || (draft.isTest && part.words().contains("Test"));
                code = code(version, defined, (isPublic ? "public " : "") + (version.isFinal ? "" : "static "));
            }
            MemberKind kind = version.kind == Kind.VARIABLE ? MemberKind.FIELD : MemberKind.DEFINITION;
            draft.add(new Member(kind, declared, prose.before(declared, comments) + code, part.location()));
            namedClass(version)
                    .ifPresent(named -> draft.add(new Member(
                            MemberKind.DEFINITION, declared, access + named.declaration(), part.location())));
        }
    }

    private String code(Version version, JournalEntry.Defined defined, String modifiers) {
        Timeline timeline = history.timeline();
        Part part = timeline.part(defined);
        List<Part> others = part.words().contains("sealed")
                ? timeline.allAt(version.codeMoment).stream()
                        .map(timeline::part)
                        .toList()
                : List.of();
        return DefinitionCode.write(part, modifiers, others);
    }

    private Set<String> importsOf(ClassDraft draft) {
        Set<String> imports = new TreeSet<>(draft.extraImports());
        history.timeline().importsAt(history.timeline().end()).stream()
                .filter(text -> text.startsWith("module "))
                .forEach(imports::add);
        draft.meanings().forEach((name, meaning) -> {
            if (meaning instanceof NameTarget.Imported library) {
                boolean isHidden = history.versions().finals().containsKey(name);
                library.texts().stream()
                        .filter(text -> isHidden || !text.equals("java.lang." + name.name()))
                        .filter(text -> !text.equals(names.packageName + "." + name.name()))
                        .forEach(imports::add);
            } else if (meaning instanceof Version version) {
                ClassDraft owner = owners.getOrDefault(version, draft);
                String member = names.packageName + "." + owner.name + ".";
                if (!owner.equals(draft) && !(version.kind == Kind.TYPE && version.isFinal)) {
                    imports.add((version.kind == Kind.TYPE ? "" : "static ") + member + version.name());
                    namedClass(version).ifPresent(named -> imports.add(member + named.name()));
                }
            }
        });
        return imports;
    }
}
