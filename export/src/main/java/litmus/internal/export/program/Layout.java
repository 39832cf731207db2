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
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NamespacedName;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Timeline;
import litmus.internal.export.history.Version;
import litmus.internal.export.program.ClassDraft.Member;
import litmus.internal.export.program.ClassDraft.Rank;
import litmus.internal.export.text.Declarator;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;
import litmus.internal.source.Part.Kind;
import litmus.result.Location;

/**
 * Gives every definition a file. A final class gets its own, and the final methods and variables share the main class
 * or the test class. Code that needs a definition which a later cell replaced goes, with that, to a class of the past.
 */
final class Layout {
    final ClassDraft tests;

    private final NotebookHistory history;
    private final NotebookNames names;
    private final FieldInitializers fields;
    private final ProseComments prose;
    private final VariableCode variables;
    private final ClassDraft main;
    private final List<ClassDraft> ofTypes = new ArrayList<>();
    private final List<ClassDraft> ofThePast = new ArrayList<>();
    private final Map<Version, ClassDraft> homes = new HashMap<>();

    Layout(NotebookHistory history, NotebookNames names, FieldInitializers fields, ProseComments prose) {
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
        SourceSetChooser sides = new SourceSetChooser(history, fields);
        for (Version version : history.versions().finals().values()) {
            boolean isTest = sides.isOfTests(version);
            if (version.kind == Kind.TYPE) {
                ofTypes.add(new ClassDraft(version.name(), isTest, Map.of()));
            }
            homes.put(version, version.kind == Kind.TYPE ? ofTypes.get(ofTypes.size() - 1) : isTest ? tests : main);
        }
        history.versions().finals().values().forEach(version -> house(version, requireNonNull(homes.get(version))));
        if (!main.members().isEmpty()) {
            main.add(new Member(Rank.DEFINITION, 0, "private " + main.name + "() {}", Location.UNKNOWN));
        }
    }

    VariableCode variables() {
        return variables;
    }

    /** The class for code whose names must mean this: the test class if that can be. */
    ClassDraft place(Map<NamespacedName, NameTarget> meanings, long moment) {
        boolean isPresent = meanings.values().stream().noneMatch(each -> each instanceof Version old && !old.isFinal);
        ClassDraft home = isPresent && tests.accepts(meanings) ? tests : inThePast(meanings, moment);
        bind(home, meanings);
        return home;
    }

    List<SourceFile> files() {
        List<ClassDraft> all = new ArrayList<>(List.of(main, tests));
        all.addAll(ofTypes);
        all.addAll(ofThePast);
        return all.stream()
                .filter(home -> !home.members().isEmpty())
                .map(home -> SourceFile.of(names.packageName, home, importsOf(home)))
                .toList();
    }

    private ClassDraft inThePast(Map<NamespacedName, NameTarget> meanings, long moment) {
        if (!ofThePast.isEmpty() && ofThePast.get(ofThePast.size() - 1).accepts(meanings)) {
            return ofThePast.get(ofThePast.size() - 1);
        }
        String cell = history.timeline().cellAt(moment).label();
        ClassDraft home = new ClassDraft(
                names.classes.take(names.mainClass + "At" + JavaNames.capitalised(cell), "Part"), true, Map.of());
        home.header = ProseComments.comment("Code that " + names.testClass
                        + " calls and cannot hold, with any definitions that it ran on and later cells replaced.")
                + "final class " + home.name;
        ofThePast.add(home);
        return home;
    }

    /** Methods of the past are copied to where they are called. A class or a variable has one home, wherever it is used. */
    private void bind(ClassDraft home, Map<NamespacedName, NameTarget> meanings) {
        List<Version> past = new ArrayList<>();
        meanings.forEach((slot, meaning) -> {
            if (meaning instanceof Version version && !version.isFinal && !home.has(slot)) {
                past.add(version);
            }
        });
        home.bind(meanings);
        for (Version version : past) {
            if (version.kind == Kind.METHOD) {
                addMembers(version, home);
            } else if (!homes.containsKey(version)) {
                ClassDraft own = inThePast(meaningsOf(version), version.view);
                homes.put(version, own);
                house(version, own);
            }
        }
    }

    private void house(Version version, ClassDraft home) {
        addMembers(version, home);
        bind(home, meaningsOf(version));
    }

    private Map<NamespacedName, NameTarget> meaningsOf(Version version) {
        Map<NamespacedName, NameTarget> meanings = new HashMap<>();
        for (JournalEntry.Defined defined : version.definitions) {
            String code = version.kind == Kind.VARIABLE ? variables.field(version, "") : code(version, defined, "");
            Set<String> uses = new HashSet<>(defined.uses());
            fields.inlineInitializer(version).ifPresent(initializer -> uses.addAll(initializer.uses()));
            meanings.putAll(history.meanings(code, uses, version.view));
        }
        namedClass(version)
                .ifPresent(named -> meanings.putAll(history.meanings(
                        named.declaration(), named.initializer().uses(), version.view)));
        meanings.put(version.slot(), version);
        return meanings;
    }

    private Optional<VariableCode.NamedClass> namedClass(Version version) {
        return version.kind == Kind.VARIABLE ? variables.namedClass(version) : Optional.empty();
    }

    private void addMembers(Version version, ClassDraft home) {
        String access = home.isTest ? "" : "public ";
        for (JournalEntry.Defined defined : version.definitions) {
            Part part = history.timeline().part(defined);
            long declared = history.timeline().declared(defined);
            String comments = JavaCode.commentsAbove(part);
            String code;
            if (version.kind == Kind.VARIABLE) {
                code = variables.field(version, access);
                comments = new Declarator(part, version.name()).isFirst() ? comments : "";
            } else {
                // JUnit 4 runs only public classes, which in a session every class is.
                boolean isPublic = !home.isTest
                        || (version.kind == Kind.TYPE && part.words().contains("Test"));
                boolean isNested = version.kind == Kind.METHOD || !version.isFinal;
                code = code(version, defined, (isPublic ? "public " : "") + (isNested ? "static " : ""));
            }
            Rank rank = version.kind == Kind.VARIABLE ? Rank.FIELD : Rank.DEFINITION;
            home.add(new Member(rank, declared, prose.before(declared, comments) + code, part.location()));
            namedClass(version)
                    .ifPresent(named -> home.add(
                            new Member(Rank.DEFINITION, declared, access + named.declaration(), part.location())));
        }
    }

    private String code(Version version, JournalEntry.Defined defined, String modifiers) {
        Timeline timeline = history.timeline();
        Part part = timeline.part(defined);
        List<Part> others = part.words().contains("sealed")
                ? timeline.allAt(version.view).stream().map(timeline::part).toList()
                : List.of();
        return DefinitionCode.write(part, modifiers, others);
    }

    private Set<String> importsOf(ClassDraft home) {
        Set<String> imports = new TreeSet<>(home.extraImports());
        history.timeline().importsAt(history.timeline().end()).stream()
                .filter(text -> text.startsWith("module "))
                .forEach(imports::add);
        home.meanings().forEach((slot, meaning) -> {
            if (meaning instanceof NameTarget.Imported library) {
                boolean isHidden = history.versions().finals().containsKey(slot);
                library.texts().stream()
                        .filter(text -> isHidden || !text.equals("java.lang." + slot.name()))
                        .forEach(imports::add);
            } else if (meaning instanceof Version version) {
                ClassDraft owner = homes.getOrDefault(version, home);
                String member = names.packageName + "." + owner.name + ".";
                if (!owner.equals(home) && !(version.kind == Kind.TYPE && version.isFinal)) {
                    imports.add((version.kind == Kind.TYPE ? "" : "static ") + member + version.name());
                    namedClass(version).ifPresent(named -> imports.add(member + named.name()));
                }
            }
        });
        return imports;
    }
}
