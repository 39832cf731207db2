package litmus.export.program;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import litmus.export.program.Home.Member;
import litmus.export.program.Home.Rank;
import litmus.export.story.Meaning;
import litmus.export.story.Slot;
import litmus.export.story.Story;
import litmus.export.story.Timeline;
import litmus.export.story.Version;
import litmus.export.text.Declarator;
import litmus.export.text.JavaCode;
import litmus.export.text.JavaNames;
import litmus.journal.Fact;
import litmus.result.Location;
import litmus.source.Part;
import litmus.source.Part.Kind;

/**
 * Gives every definition a file. A final class gets its own, and the final methods and variables share the main class
 * or the test class. Code that needs a definition which a later cell replaced goes, with that, to a class of the past.
 */
final class Layout {
    final Home tests;

    private final Story story;
    private final NotebookNames names;
    private final Fields fields;
    private final Prose prose;
    private final VariableCode variables;
    private final Home main;
    private final List<Home> ofTypes = new ArrayList<>();
    private final List<Home> ofThePast = new ArrayList<>();
    private final Map<Version, Home> homes = new HashMap<>();

    Layout(Story story, NotebookNames names, Fields fields, Prose prose) {
        this.story = story;
        this.names = names;
        this.fields = fields;
        this.prose = prose;
        variables = new VariableCode(story, fields, names.classes);
        Map<Slot, Meaning> reserved = new HashMap<>(names.annotations());
        reserved.putAll(story.versions().finals());
        tests = new Home(names.testClass, true, reserved);
        main = new Home(names.mainClass, false, Map.of());
        main.header =
                Prose.comment("The methods and values of " + names.file + ".") + "public final class " + main.name;
        Sides sides = new Sides(story, fields);
        for (Version version : story.versions().finals().values()) {
            boolean isTest = sides.isOfTests(version);
            if (version.kind == Kind.TYPE) {
                ofTypes.add(new Home(version.name(), isTest, Map.of()));
            }
            homes.put(version, version.kind == Kind.TYPE ? ofTypes.get(ofTypes.size() - 1) : isTest ? tests : main);
        }
        story.versions().finals().values().forEach(version -> house(version, requireNonNull(homes.get(version))));
        if (!main.members().isEmpty()) {
            main.add(new Member(Rank.DEFINITION, 0, "private " + main.name + "() {}", Location.UNKNOWN));
        }
    }

    VariableCode variables() {
        return variables;
    }

    /** The class for code whose names must mean this: the test class if that can be. */
    Home place(Map<Slot, Meaning> meanings, long moment) {
        boolean isPresent = meanings.values().stream().noneMatch(each -> each instanceof Version old && !old.isFinal);
        Home home = isPresent && tests.accepts(meanings) ? tests : inThePast(meanings, moment);
        bind(home, meanings);
        return home;
    }

    List<SourceFile> files() {
        List<Home> all = new ArrayList<>(List.of(main, tests));
        all.addAll(ofTypes);
        all.addAll(ofThePast);
        return all.stream()
                .filter(home -> !home.members().isEmpty())
                .map(home -> SourceFile.of(names.packageName, home, importsOf(home)))
                .toList();
    }

    private Home inThePast(Map<Slot, Meaning> meanings, long moment) {
        if (!ofThePast.isEmpty() && ofThePast.get(ofThePast.size() - 1).accepts(meanings)) {
            return ofThePast.get(ofThePast.size() - 1);
        }
        String cell = story.timeline().cellAt(moment).label();
        Home home = new Home(
                names.classes.take(names.mainClass + "At" + JavaNames.capitalised(cell), "Part"), true, Map.of());
        home.header = Prose.comment("Code that " + names.testClass
                        + " calls and cannot hold, with any definitions that it ran on and later cells replaced.")
                + "final class " + home.name;
        ofThePast.add(home);
        return home;
    }

    /** Methods of the past are copied to where they are called. A class or a variable has one home, wherever it is used. */
    private void bind(Home home, Map<Slot, Meaning> meanings) {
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
                Home own = inThePast(meaningsOf(version), version.view);
                homes.put(version, own);
                house(version, own);
            }
        }
    }

    private void house(Version version, Home home) {
        addMembers(version, home);
        bind(home, meaningsOf(version));
    }

    private Map<Slot, Meaning> meaningsOf(Version version) {
        Map<Slot, Meaning> meanings = new HashMap<>();
        for (Fact.Defined defined : version.definitions) {
            String code = version.kind == Kind.VARIABLE ? variables.field(version, "") : code(version, defined, "");
            Set<String> uses = new HashSet<>(defined.uses());
            fields.inlineInitializer(version).ifPresent(initializer -> uses.addAll(initializer.uses()));
            meanings.putAll(story.meanings(code, uses, version.view));
        }
        namedClass(version)
                .ifPresent(named -> meanings.putAll(
                        story.meanings(named.declaration(), named.initializer().uses(), version.view)));
        meanings.put(version.slot(), version);
        return meanings;
    }

    private Optional<VariableCode.NamedClass> namedClass(Version version) {
        return version.kind == Kind.VARIABLE ? variables.namedClass(version) : Optional.empty();
    }

    private void addMembers(Version version, Home home) {
        String access = home.isTest ? "" : "public ";
        for (Fact.Defined defined : version.definitions) {
            Part part = story.timeline().part(defined);
            long declared = story.timeline().declared(defined);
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

    private String code(Version version, Fact.Defined defined, String modifiers) {
        Timeline timeline = story.timeline();
        Part part = timeline.part(defined);
        List<Part> others = part.words().contains("sealed")
                ? timeline.allAt(version.view).stream().map(timeline::part).toList()
                : List.of();
        return DefinitionCode.write(part, modifiers, others);
    }

    private Set<String> importsOf(Home home) {
        Set<String> imports = new TreeSet<>(home.extraImports());
        story.timeline().importsAt(story.timeline().end()).stream()
                .filter(text -> text.startsWith("module "))
                .forEach(imports::add);
        home.meanings().forEach((slot, meaning) -> {
            if (meaning instanceof Meaning.Imported library) {
                boolean isHidden = story.versions().finals().containsKey(slot);
                library.texts().stream()
                        .filter(text -> isHidden || !text.equals("java.lang." + slot.name()))
                        .forEach(imports::add);
            } else if (meaning instanceof Version version) {
                Home owner = homes.getOrDefault(version, home);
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
