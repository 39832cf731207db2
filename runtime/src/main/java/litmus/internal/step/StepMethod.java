package litmus.internal.step;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import litmus.internal.result.SourceMap;
import litmus.internal.value.Names;
import litmus.result.Location;

/**
 * What is known of a probed method before it runs. A <em>site</em> is a place in it that has a probe, and site 0 is its start.
 *
 * <p>The method carries these facts as a text. The first line has its kind, the descriptor of its result, its number of
 * parameters and its name. The second has the user's line of each site, with a plus if it starts the next turn of a loop. Each further line is a variable: its name, descriptor and signature,
 * then pairs of a site at which it comes into scope and one at which it is out again. Spaces separate the words.
 */
public final class StepMethod {
    private static final ClassValue<Map<String, StepMethod>> KNOWN = new ClassValue<>() {
        @Override
        protected Map<String, StepMethod> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Class<?> owner;
    private final StackTraceElement place;
    private final Kind kind;
    private final String result;
    private final List<StepVariable> parameters;

    final int[] lineOfSite;
    final BitSet startsTurn = new BitSet();
    final List<StepVariable> variables = new ArrayList<>();
    /** Sites that have the same variables share one list. */
    final List<List<StepVariable>> variablesOfSite;

    /** What the code was written as. */
    public enum Kind {
        METHOD,
        CONSTRUCTOR,
        /** A class's static initializers. */
        INITIALIZER,
        LAMBDA,
        /** A lambda that stands for a block of its caller, such as the code of {@code CHECK_THROWS}. */
        BLOCK,
        TEST,
        /** A statement of a cell, or the initializer of a cell's variable. */
        STATEMENT
    }

    private StepMethod(Class<?> owner, String facts, StackTraceElement place) {
        this.owner = owner;
        this.place = place;
        List<String[]> lines = facts.lines().map(line -> line.split(" ")).toList();
        kind = Kind.valueOf(lines.get(0)[0]);
        result = lines.get(0)[1];
        lineOfSite = Arrays.stream(lines.get(1)).mapToInt(Integer::parseInt).toArray();
        IntStream.range(0, lineOfSite.length)
                .filter(site -> lines.get(1)[site].startsWith("+"))
                .forEach(startsTurn::set);
        List<List<StepVariable>> inScope = IntStream.range(0, lineOfSite.length)
                .<List<StepVariable>>mapToObj(site -> new ArrayList<>())
                .toList();
        for (String[] words : lines.subList(2, lines.size())) {
            StepVariable variable = new StepVariable(variables.size(), words[0], words[1], words[2]);
            variables.add(variable);
            for (int at = 3; at < words.length; at += 2) {
                inScope.subList(Integer.parseInt(words[at]), Integer.parseInt(words[at + 1]))
                        .forEach(site -> site.add(variable));
            }
        }
        Map<List<StepVariable>, List<StepVariable>> shared = new HashMap<>();
        variablesOfSite = inScope.stream()
                .map(site -> shared.computeIfAbsent(site, List::copyOf))
                .toList();
        List<StepVariable> atStart =
                variablesOfSite.get(0).stream().filter(each -> !each.isThis()).toList();
        parameters = atStart.subList(Math.max(0, atStart.size() - Integer.parseInt(lines.get(0)[2])), atStart.size());
    }

    /** Only the method itself may ask, through {@link Steps}, as its frame says where it is from. */
    static StepMethod of(Class<?> owner, String facts) {
        Map<String, StepMethod> known = KNOWN.get(owner);
        StepMethod method = known.get(facts);
        if (method == null) {
            StackTraceElement place = StackWalker.getInstance()
                    .walk(frames -> frames.filter(frame -> frame.getClassName().equals(owner.getName()))
                            .findFirst())
                    .orElseThrow()
                    .toStackTraceElement();
            StepMethod made = new StepMethod(owner, facts, place);
            method = Objects.requireNonNullElse(known.putIfAbsent(facts, made), made);
        }
        return method;
    }

    public Class<?> owner() {
        return owner;
    }

    public Kind kind() {
        return kind;
    }

    /** Such as {@code twice}, {@code Gear.turn} or {@code new Gear}. */
    public String name() {
        String type = Names.clean(owner.getName().substring(owner.getName().lastIndexOf('.') + 1))
                .replaceAll("\\$\\d*", ".")
                .replaceAll("^\\.+|\\.+$", "");
        return switch (kind) {
            case METHOD -> (type.isEmpty() ? "" : type + ".") + place.getMethodName();
            case CONSTRUCTOR -> "new " + (owner.getName().matches(".*\\$\\d+") ? "anonymous class" : type);
            case INITIALIZER -> "static " + type;
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
    }

    /** Neither {@code this} nor the variables that a lambda captures are among them. */
    public List<StepVariable> parameters() {
        return parameters;
    }

    /** Those of all its variables, wherever they are in scope. */
    public List<String> variableNames() {
        return variables.stream().map(StepVariable::name).toList();
    }

    boolean isInSession() {
        return SourceMap.isInSession(place);
    }

    public boolean returnsValue() {
        return !result.equals("V") && kind != Kind.STATEMENT;
    }

    /** The lines at which it can be stopped. */
    public int[] lines() {
        return Arrays.stream(lineOfSite).skip(1).distinct().sorted().toArray();
    }

    /** A project's file is named as in a stack trace, without its folder. */
    public Location location(int line) {
        return Location.of(
                new StackTraceElement(place.getClassName(), place.getMethodName(), place.getFileName(), line));
    }
}
