package litmus.internal.apart;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static litmus.internal.apart.LayerChooser.MAIN;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import litmus.internal.compile.Compiler;
import litmus.internal.link.ConstantReferences.Member;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.Linker;
import litmus.internal.link.UserCode;
import litmus.internal.value.Names;
import litmus.internal.worker.Request;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Says which wrappers the worker loads apart from its main layer. At first those are only the ones that use nothing but what is
 * public. Once the main layer is <em>crowded</em> with replaced code, it is all that can be, with links for the rest.
 */
public final class UnloadableLayers {
    private final Compiler compiler;
    private final Worker worker;
    /** For each wrapper that has been given its place, the layer owners of its classes. Both go by their internal names. */
    private final Map<String, Map<String, String>> layerOwners = new HashMap<>();
    /** By the binary name of the wrapper. */
    private final Map<String, UnaryOperator<byte[]>> linkers = new HashMap<>();
    /** The {@link HiddenTypeAccessor} of each class that has one. */
    private final Map<String, String> helpers = new HashMap<>();

    private final Set<String> oftenEdited = new HashSet<>();
    private final Set<String> tiedToOthers = new HashSet<>();

    /** The layer owners to which a class is tied that must also be in another layer. */
    private final Set<String> unfitOwners = new HashSet<>();

    private Map<String, Long> stuckVersions = Map.of();
    private boolean isCrowded;

    /** What this needs of the worker. Wrappers go by their binary names. */
    public interface Worker {
        boolean has(String wrapper);

        void loadApart(Request.LoadApart request);

        void define(LinkedClasses helper);
    }

    public UnloadableLayers(Compiler compiler, Worker worker) {
        this.compiler = compiler;
        this.worker = worker;
    }

    public boolean isCrowded() {
        return isCrowded;
    }

    /**
     * Decides whether the main layer is crowded, and which types are edited often.
     *
     * @param stuck the answer to {@link Request.ListStuckWrappers}
     * @param tolerated how many of them the main layer may keep. A tenth as many versions of one type count as many edits.
     */
    public void noteStuck(List<String> stuck, int tolerated) {
        isCrowded |= stuck.size() >= tolerated;
        if (!isCrowded) {
            return;
        }
        Map<String, Long> versions = stuck.stream()
                .filter(name -> !Names.isSessionClass(name) && !tiedToOthers.contains(name))
                .collect(groupingBy(name -> name, counting()));
        // An edit in a session that is crowded already has shown what is tied to the type.
        versions.forEach((name, count) -> {
            if (count >= tolerated / 10 && count > stuckVersions.getOrDefault(name, count)) {
                oftenEdited.add(name);
            }
        });
        stuckVersions = versions;
    }

    /** Whether a wrapper that no other refers to can be loaded apart with no links. */
    public boolean needsNoLinks(LinkedClasses linked) {
        // With packages in use, a cell may share one with a project or a library too.
        if (isCrowded || compiler.packages().areInUse()) {
            return false;
        }
        try (ClassShapes shapes = new ClassShapes(compiler, linked)) {
            return !PackageAccess.isNeededBy(linked, shapes);
        }
    }

    /** Gives a wrapper its place, if it has none. The result readies one of its class files, as it is or after a pass, for that. */
    public UnaryOperator<byte[]> place(LinkedClasses linked) {
        if (isCrowded && !linkers.containsKey(linked.name()) && !worker.has(linked.name())) {
            try (ClassShapes shapes = new ClassShapes(compiler, linked)) {
                linkers.put(linked.name(), new Placing(shapes).linkerFor(internal(linked.name())));
            }
        }
        return linkers.getOrDefault(linked.name(), UnaryOperator.identity());
    }

    /** The helpers of the classes that these wrappers hold, and of the project's and the libraries'. */
    public List<String> helpersFor(Set<String> wrappers) {
        helpers.keySet().removeIf(hidden -> !wrappers.containsAll(Names.wrappersIn(hidden)));
        return helpers.values().stream().map(UnloadableLayers::binary).toList();
    }

    /** Whether some code cannot be linked to this wrapper's type, except in a fresh copy, which has one layer. */
    public boolean isOutOfReach(String wrapper) {
        return unfitOwners.contains(internal(wrapper));
    }

    public void forget(String wrapper) {
        unfitOwners.remove(internal(wrapper));
        layerOwners.remove(internal(wrapper));
        linkers.remove(wrapper);
    }

    private Optional<String> settledOwnerOf(String type) {
        String wrapper = ClassShapes.wrapperOf(type);
        return Optional.ofNullable(layerOwners.get(wrapper))
                .or(() -> Optional.of(Map.<String, String>of()).filter(none -> worker.has(binary(wrapper))))
                .map(known -> known.getOrDefault(type, MAIN));
    }

    private static String internal(String name) {
        return name.replace('.', '/');
    }

    private static String binary(String name) {
        return name.replace('/', '.');
    }

    /** The work for one wrapper. It settles the place of each other that it depends on and that the worker does not have yet. */
    private final class Placing {
        private final ClassShapes shapes;
        private final LayerChooser choice;

        Placing(ClassShapes shapes) {
            this.shapes = shapes;
            this.choice = new LayerChooser(shapes, UnloadableLayers.this::settledOwnerOf, oftenEdited::contains);
        }

        UnaryOperator<byte[]> linkerFor(String wrapper) {
            Map<String, AccessLinker> byClass = new HashMap<>();
            for (String type : shapes.classesOf(wrapper)) {
                linkerOf(type).ifPresent(linker -> byClass.put(type, linker));
            }
            return classFile -> Optional.ofNullable(byClass.get(new ClassReader(classFile).getClassName()))
                    .map(linker -> linker.rewrite(classFile))
                    .orElse(classFile);
        }

        private Optional<AccessLinker> linkerOf(String type) {
            String layerOwner = layerOwnerOf(type);
            PackageUses uses = choice.usesOf(type);
            // The JVM takes classes for a nest only if they are all in the layer of the outermost.
            boolean isNestWhole = shapes.classesOf(ClassShapes.wrapperOf(type)).stream()
                    .allMatch(other -> layerOwnerOf(other).equals(layerOwner));
            Map<Member, String> holders = new HashMap<>();
            uses.members.forEach((member, declared) -> {
                boolean isPrivate = ClassShapes.has(declared.access(), Opcodes.ACC_PRIVATE);
                if (!layerOwnerOf(declared.owner()).equals(layerOwner)
                        || (isPrivate && !isNestWhole && !declared.owner().equals(type))) {
                    holders.put(member, declared.owner());
                }
            });
            Map<String, String> own = new HashMap<>();
            uses.hidden.stream()
                    .filter(hidden -> !layerOwnerOf(hidden).equals(layerOwner))
                    .forEach(hidden -> own.put(hidden, helperOf(hidden)));
            if (choice.hasUnrelatedTies(type)) {
                choice.tiesOf(type).forEach(UnloadableLayers.this::keepInMain);
            }
            if (choice.tiesOf(type).anyMatch(other -> !layerOwnerOf(other).equals(layerOwner))) {
                choice.tiesOf(type).map(this::layerOwnerOf).forEach(UnloadableLayers.this::neverOwnLayerAgain);
            }
            return holders.isEmpty() && own.isEmpty() ? Optional.empty() : Optional.of(new AccessLinker(holders, own));
        }

        private String layerOwnerOf(String type) {
            String wrapper = ClassShapes.wrapperOf(type);
            if (ClassShapes.isOfSession(type) && settledOwnerOf(type).isEmpty()) {
                Map<String, String> chosen = new HashMap<>();
                shapes.classesOf(wrapper).forEach(each -> chosen.put(each, choice.layerOwnerOf(each)));
                chosen.values().removeIf(MAIN::equals);
                layerOwners.put(wrapper, chosen);
                // The worker must know that a wrapper has a layer before it loads another's class there.
                chosen.values().forEach(this::layerOwnerOf);
                tellWorker(wrapper, chosen);
            }
            return settledOwnerOf(type).orElse(MAIN);
        }

        private void tellWorker(String wrapper, Map<String, String> chosen) {
            Map<String, String> byBinaryName = new HashMap<>();
            chosen.forEach((type, layerOwner) -> byBinaryName.put(binary(type), binary(layerOwner)));
            // javac has only the wrappers that others may refer to.
            boolean mayShareLayer = chosen.containsValue(wrapper)
                    && compiler.classes().of(binary(wrapper)).isEmpty();
            if (!chosen.isEmpty()) {
                worker.loadApart(new Request.LoadApart(binary(wrapper), mayShareLayer ? Map.of() : byBinaryName));
            }
        }

        private String helperOf(String hidden) {
            if (!helpers.containsKey(hidden)) {
                String name = Names.SESSION_PACKAGE + "." + compiler.newUnitName();
                String helper = internal(name);
                String layerOwner = layerOwnerOf(hidden);
                tellWorker(helper, layerOwner.equals(MAIN) ? Map.of() : Map.of(helper, layerOwner));
                worker.define(Linker.linkGenerated(
                        Map.of(name, HiddenTypeAccessor.classFile(helper, hidden)),
                        name,
                        shapes.packageOf(hidden),
                        UserCode.Kind.STATEMENTS));
                helpers.put(hidden, helper);
            }
            return helpers.get(hidden);
        }
    }

    /** The next version of the layer owner's type will be in the main layer. */
    private void neverOwnLayerAgain(String layerOwner) {
        unfitOwners.add(layerOwner);
        layerOwners.getOrDefault(layerOwner, Map.of()).keySet().forEach(this::keepInMain);
    }

    private void keepInMain(String type) {
        tiedToOthers.add(LayerChooser.typeNameOf(type));
        oftenEdited.remove(LayerChooser.typeNameOf(type));
    }
}
