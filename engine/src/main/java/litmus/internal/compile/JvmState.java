package litmus.internal.compile;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a part of the JDK keeps for the whole JVM. No class loader can give a fresh copy its own. */
public enum JvmState {
    LOGGING(
            "java\\.(util\\.logging\\..*|lang\\.System\\.Logger)",
            "(Logger|\\w*Handler)\\.(set|add|remove)\\w+|LogManager\\.(reset|read|update|add)\\w*"),
    SECURITY("(java\\.security|javax\\.(crypto|security|net\\.ssl))\\..*", "Provider\\.(put|remove|clear)\\w*"),
    NETWORK("(java\\.net|javax\\.net)\\.(?!UR(I|LEncoder|LDecoder)$).*", "URLConnection\\.setDefault\\w+"),
    THREADS("java\\.lang\\.Thread", ""),
    DESKTOP(
            "(java\\.(awt|beans)|javax\\.(swing|imageio))\\..*",
            "UIDefaults\\.put\\w*|\\w+Registry\\.(de)?register\\w+"),
    MANAGEMENT("(java\\.lang|javax)\\.management\\..*", "MBeanServer\\w*\\.((un)?register|create)MBean");

    /** How the name of a method that changes something begins. */
    static final Pattern SETTER = Pattern.compile(
            "(set|add|insert|put|remove|clear|reset|(de|un)?register|install|enable|disable|use|configure|subscribe)(\\p{Upper}.*)?");

    private static final Map<String, List<JvmState>> BY_CLASS = new ConcurrentHashMap<>();

    private final String classes;
    private final Pattern instanceSetters;

    /** Any static setter of these {@code classes} changes it, and so do the {@code instanceSetters}. */
    JvmState(String classes, String instanceSetters) {
        this.classes = classes;
        this.instanceSetters = Pattern.compile(".*\\.(" + instanceSetters + ")");
    }

    /** What the members of this class of the JDK may read. */
    public static List<JvmState> readBy(String className) {
        return BY_CLASS.computeIfAbsent(
                className,
                name -> Stream.of(values())
                        .filter(state -> name.matches(state.classes))
                        .toList());
    }

    /** For a method of a class that {@linkplain #readBy may read} it. */
    public boolean isChangedBy(String className, String method, boolean isStatic) {
        return isStatic
                ? SETTER.matcher(method).matches()
                : instanceSetters.matcher(className + "." + method).matches();
    }

    /** Whether code that reads it may call objects of the user's that it holds, as logging calls a handler. */
    public boolean callsBack() {
        return this == LOGGING || this == THREADS;
    }

    /** Whether a library may well read it on the user's behalf, with an effect on its results. */
    public boolean mattersToLibraries() {
        return this == SECURITY || this == NETWORK;
    }
}
