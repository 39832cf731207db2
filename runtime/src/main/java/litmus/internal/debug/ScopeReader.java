package litmus.internal.debug;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** Works out the {@link FrameScope} of one frame. */
final class ScopeReader {
    private static final Pattern CLASS = Pattern.compile("L([^;<]+)");

    private final DebugTarget target;
    private final PausedFrame frame;
    private final Class<?> owner;
    private final Map<String, FrameScope.Holder> fields = new HashMap<>();
    private final Map<String, FrameScope.Holder> methods = new HashMap<>();
    private final Map<String, String> erasures = new HashMap<>();
    private final Map<String, byte[]> classes = new HashMap<>();

    ScopeReader(DebugTarget target, PausedFrame frame) {
        this.target = target;
        this.frame = frame;
        this.owner = frame.method().owner();
    }

    /** {@code variables} are the session's, with their wrappers. */
    FrameScope read(Map<String, String> variables) {
        Map<String, PausedFrame.Slot> slots = frame.locals();
        List<FrameScope.Local> locals = new ArrayList<>();
        for (PausedFrame.Slot slot : slots.values()) {
            FrameScope.Local local = slot.local();
            locals.add(new FrameScope.Local(local.name(), compiled(local.descriptor()), compiled(local.signature())));
            String element = local.signature().replaceFirst("^\\[*", "");
            if (element.startsWith("T")) {
                erasures.put(
                        element.substring(1, element.length() - 1),
                        compiled(local.descriptor().replaceFirst("^\\[*", "")));
            }
        }
        classes.putAll(target.classesBeside(compiledName(owner.getName())));
        int depth = 0;
        for (Class<?> type = owner; type != null && !isWrapper(type); type = type.getEnclosingClass(), depth++) {
            String self = depth == 0 ? "this" : "this$" + depth;
            addMembers(type, slots.containsKey(self) ? self : null);
        }
        List<String> absent = variables.keySet().stream()
                .filter(name -> !target.isInSession(owner)
                        && target.variable(owner, requireNonNull(variables.get(name)), name)
                                .isEmpty())
                .toList();
        return new FrameScope(owner.getPackageName(), locals, fields, methods, erasures, absent, classes);
    }

    static boolean isWrapper(Class<?> type) {
        return type.getEnclosingClass() == null && Names.isSessionClass(type.getName());
    }

    /** A member of an inner class hides those of the classes around it, which come later. */
    private void addMembers(Class<?> type, @Nullable String self) {
        for (TypeVariable<?> variable : type.getTypeParameters()) {
            Type bound = variable.getBounds()[0];
            if ((bound instanceof ParameterizedType generic ? generic.getRawType() : bound) instanceof Class<?> raw) {
                erasures.putIfAbsent(variable.getName(), compiled(raw.descriptorString()));
            }
        }
        FrameScope.Holder ofType = new FrameScope.Holder(compiledName(type.getName()), true);
        List<Member> members = new ArrayList<>();
        for (Class<?> each = type; each != null && !each.getModule().isNamed(); each = each.getSuperclass()) {
            Collections.addAll(members, each.getDeclaredFields());
            Collections.addAll(members, each.getDeclaredMethods());
            for (Class<?> nested : each.getDeclaredClasses()) {
                fields.putIfAbsent(nested.getSimpleName(), ofType);
            }
        }
        Collections.addAll(members, type.getFields());
        Collections.addAll(members, type.getMethods());
        // An object also leads to the static overloads of its method.
        members.sort(Comparator.comparing(member -> Modifier.isStatic(member.getModifiers())));
        for (Member member : members) {
            boolean isStatic = Modifier.isStatic(member.getModifiers());
            if (!member.isSynthetic()) {
                (member instanceof Field ? fields : methods)
                        .putIfAbsent(
                                member.getName(),
                                isStatic || self == null ? ofType : new FrameScope.Holder(self, false));
            }
        }
    }

    /** Replaces the loaded names in a descriptor or a signature. */
    private String compiled(String type) {
        return CLASS.matcher(type).replaceAll(found -> {
            String name = compiledName(found.group(1).replace('/', '.'));
            classes.putAll(target.classesBeside(name));
            return Matcher.quoteReplacement("L" + name.replace('.', '/'));
        });
    }

    private String compiledName(String loadedName) {
        return target.compiledName(owner, loadedName);
    }
}
