package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/**
 * The names that the session's classes have in one {@link CellLayer}, where each is in the package that its cell was put in.
 *
 * <p>A type is named when code first refers to it. It gets the name that the user gave it, unless the layer has already
 * used that for an earlier version. A JVM cannot take a name back, so it then becomes {@code Gear$version2}.
 */
final class LoadedNames {
    private static final String PACKAGE = Names.SESSION_PACKAGE + ".";
    private static final Pattern CLASS = Pattern.compile("L([^;]+);");
    private static final Pattern WRAPPER = Pattern.compile(Names.SESSION_PACKAGE + "[./](\\$(?:JShell|Cell)\\$\\w+)");

    private final CompiledCells cells;
    private final Substitutes substitutes;
    private final Function<CompiledWrapper, CompiledWrapper.@Nullable Apart> apartOf;
    private final Predicate<String> isOnClassPath;
    /** Holding them keeps them from being collected while the layer could still load them. */
    private final Set<CompiledWrapper> mentionedWrappers = new LinkedHashSet<>();
    /** Those with layer owners, which are to be unloaded while the layer stays. */
    private final Set<CompiledWrapper> mentionedApart = Collections.newSetFromMap(new WeakHashMap<>());

    private final Map<String, Integer> lastVersions = new HashMap<>();
    private final Map<String, String> namesByWrapper = new HashMap<>();
    private final Map<String, Request.DeclareType> typesByName = new HashMap<>();

    LoadedNames(
            CompiledCells cells,
            Substitutes substitutes,
            Function<CompiledWrapper, CompiledWrapper.@Nullable Apart> apartOf,
            Predicate<String> isOnClassPath) {
        this.apartOf = apartOf;
        this.substitutes = substitutes;
        this.isOnClassPath = isOnClassPath;
        this.cells = cells;
    }

    /** Replaces the compiled names in a name, a descriptor or a signature. */
    synchronized String rename(String text) {
        Matcher wrapper = WRAPPER.matcher(text);
        StringBuilder renamed = new StringBuilder();
        int copied = 0;
        while (wrapper.find(copied)) {
            mention(PACKAGE + wrapper.group(1));
            Request.DeclareType type = cells.typeIn(PACKAGE + wrapper.group(1));
            boolean isType = type != null && text.startsWith("$" + type.name(), wrapper.end());
            String home = cells.packageOf(PACKAGE + wrapper.group(1));
            char separator = text.charAt(wrapper.start(1) - 1);
            renamed.append(text, copied, wrapper.start())
                    .append(home.isEmpty() ? "" : home.replace('.', separator) + separator)
                    .append(isType ? nameOf(requireNonNull(type)) : wrapper.group(1));
            copied = wrapper.end() + (isType ? 1 + requireNonNull(type).name().length() : 0);
        }
        return renamed.append(text, copied, text.length()).toString();
    }

    /** The reverse of {@link #rename}, for the name of one class. It need not exist, and is empty if it cannot. */
    synchronized String compiledName(String fullName) {
        String home = packageIn(fullName);
        String name = withoutPackage(fullName);
        for (int end = name.length(); end > 0; end = name.lastIndexOf('$', end - 1)) {
            String outer = name.substring(0, end);
            Request.DeclareType type = typesByName.getOrDefault(outer, cells.newest(outer));
            if (type != null && isIn(home, type) && nameOf(type).equals(outer)) {
                return type.wrapper() + "$" + type.name() + name.substring(end);
            }
        }
        return cells.packageOf(PACKAGE + name).equals(home) ? PACKAGE + name : "";
    }

    static String packageIn(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('.')));
    }

    static String withoutPackage(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    private boolean isIn(String home, Request.DeclareType type) {
        return cells.packageOf(type.wrapper()).equals(home);
    }

    /** A project or a library that has a class of this name keeps it, as its other classes were compiled for that one. */
    private boolean isTaken(Request.DeclareType type) {
        String home = cells.packageOf(type.wrapper());
        return isOnClassPath.test(home.isEmpty() ? type.name() : home + "." + type.name());
    }

    /** The reverse of {@link #rename}, for a method's descriptor. */
    String compiledDescriptor(MethodType type) {
        return CLASS.matcher(type.toMethodDescriptorString()).replaceAll(each -> {
            String compiled = compiledName(each.group(1).replace('/', '.'));
            return Matcher.quoteReplacement(
                    cells.classFile(compiled) == null ? each.group() : "L" + compiled.replace('.', '/') + ";");
        });
    }

    /** The class file of this class, with its names replaced; null if the session has no such class. */
    synchronized byte @Nullable [] classFile(String fullName) {
        String compiled = compiledName(fullName);
        String name = withoutPackage(fullName);
        Request.DeclareType type = compiled.isEmpty() ? null : typesByName.get(name);
        // Only a nested class can have a simple name that differs from its name, so a renamed type stays in its
        // wrapper.
        byte[] bytes = type != null && type.name().equals(name) && isIn(packageIn(fullName), type)
                ? substitutes.asTopLevel(type)
                : substitutes.classFile(compiled, cells.classFile(compiled));
        return bytes == null ? null : renamed(bytes);
    }

    /** What the user means by a class's name now, such as {@code Gear$version2$Tooth} for {@code Gear$Tooth}. */
    synchronized String newest(String name) {
        String simple = withoutPackage(name);
        String outer = simple.split("(?<=.)\\$", 2)[0];
        Request.DeclareType type = cells.newest(outer);
        return type == null || !isIn(packageIn(name), type)
                ? name
                : name.substring(0, name.length() - simple.length()) + nameOf(type) + simple.substring(outer.length());
    }

    /** Whether the newest version of this type has, or would get, another name. */
    synchronized boolean isMisnamed(String typeName) {
        Request.DeclareType newest = cells.newest(typeName);
        if (newest != null && isTaken(newest)) {
            return false;
        }
        String given = newest == null ? typeName : namesByWrapper.get(newest.wrapper());
        return given == null ? typesByName.containsKey(typeName) : !given.equals(typeName);
    }

    /** The wrappers that have been mentioned, and all that they lead to through those that {@code follows} accepts. */
    synchronized Set<CompiledWrapper> wrappersInReach(Predicate<CompiledWrapper> follows) {
        Set<CompiledWrapper> followed = new LinkedHashSet<>();
        for (int before = -1; before != followed.size(); ) {
            before = followed.size();
            List<CompiledWrapper> mentioned = new ArrayList<>(mentionedWrappers);
            mentioned.addAll(mentionedApart);
            for (CompiledWrapper wrapper : mentioned) {
                if (follows.test(wrapper) && followed.add(wrapper)) {
                    mentionAllIn(wrapper);
                }
            }
        }
        return followed;
    }

    /** Names all that a wrapper's classes refer to, as loading each of them would. */
    void mentionAllIn(CompiledWrapper wrapper) {
        wrapper.classes.values().forEach(this::renamed);
    }

    /** For a layer that is no longer the top one. It must not keep the layers before it alive. */
    synchronized void holdOnly(Set<CompiledWrapper> own) {
        mentionedWrappers.retainAll(own);
    }

    /** The answer to {@link Request.ListStuckWrappers}. */
    synchronized List<String> stuckWrappers() {
        return mentionedWrappers.stream()
                .filter(wrapper -> cells.isForgotten(wrapper.name))
                .map(wrapper -> Optional.ofNullable(wrapper.type)
                        .map(Request.DeclareType::name)
                        .orElse(wrapper.name))
                .toList();
    }

    /** For wrappers whose classes are gone. */
    synchronized void remove(Set<String> wrappers) {
        wrappers.forEach(wrapper -> typesByName.remove(namesByWrapper.remove(wrapper)));
    }

    /** For each newest type that has been given another name, that name. */
    synchronized Map<String, String> otherNames() {
        Map<String, String> others = new TreeMap<>();
        typesByName.forEach((name, type) -> {
            if (!name.equals(type.name()) && !cells.isReplacedType(type.wrapper())) {
                others.put(type.name(), name);
            }
        });
        return others;
    }

    /** The names for the next layer. */
    synchronized LoadedNames withoutReplacedTypes() {
        LoadedNames next = new LoadedNames(cells, substitutes, apartOf, isOnClassPath);
        typesByName.forEach((name, type) -> {
            if (!cells.isReplacedType(type.wrapper())) {
                next.typesByName.put(name, type);
                next.namesByWrapper.put(type.wrapper(), name);
            }
        });
        return next;
    }

    private byte[] renamed(byte[] classFile) {
        return ConstantPool.replaceTexts(classFile, Names.SESSION_PACKAGE, this::rename);
    }

    private void mention(String name) {
        CompiledWrapper wrapper = cells.find(name);
        if (wrapper != null) {
            CompiledWrapper.Apart apart = apartOf.apply(wrapper);
            if (apart == null) {
                mentionedWrappers.add(wrapper);
            } else if (!apart.layerOwners().isEmpty()) {
                mentionedApart.add(wrapper);
            }
        }
    }

    private String nameOf(Request.DeclareType type) {
        String name = namesByWrapper.get(type.wrapper());
        if (name == null) {
            name = type.name();
            for (boolean isFree = !cells.isReplacedType(type.wrapper()) && !isTaken(type);
                    !isFree || typesByName.containsKey(name);
                    isFree = true) {
                name = type.name() + Names.VERSION_MARK + lastVersions.merge(type.name(), 2, (last, first) -> last + 1);
            }
            mention(type.wrapper());
            namesByWrapper.put(type.wrapper(), name);
            typesByName.put(name, type);
        }
        return name;
    }
}
