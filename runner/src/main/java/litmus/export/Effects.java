package litmus.export;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.compile.Symbols;
import litmus.journal.Fact;
import litmus.source.Part;
import litmus.source.TestBlock;

/** What code may touch besides its result. Where the text leaves a doubt, the answer is that it may. */
final class Effects {
    private static final String VALUE = "(?:\\w+\\.)*(?:boolean|char|byte|short|int|long|float|double|String|Boolean"
            + "|Character|Byte|Short|Integer|Long|Float|Double|BigInteger|BigDecimal|Local\\w+|Duration|Pattern)";
    private static final Pattern IMMUTABLE = Pattern.compile(VALUE);
    private static final Pattern COLLECTION =
            Pattern.compile("(?:\\w+\\.)*(?:List|Set|Map)<" + VALUE + "(?:, ?" + VALUE + ")?>");
    /** What one JVM's code can leave for another's to find. */
    private static final Pattern CHANGES_THE_WORLD = Pattern.compile(
            "Files?|File\\w+|\\w*Writer|\\w*OutputStream|\\w*Socket\\w*|\\w*Server|DriverManager|Process\\w*|Runtime"
                    + "|set(Property|Default|Out|Err|In)|REGISTER_\\w+|register\\w*");

    private static final Pattern DEPENDS_ON_THE_MOMENT = Pattern.compile(
            "System|Scanner|\\w*Reader|\\w*InputStream|URL|Http\\w+|\\w*Random|random|now|Locale|TimeZone|Thread|Timer"
                    + "|Executor\\w*|\\w*Future|ForkJoin\\w+|parallel\\w*|display|printf|ctest_do|[A-Z]+(_[A-Z]+)*(?<=CHECK|REQUIRE)");

    private final Timeline timeline;

    Effects(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Through a test's hooks too. */
    List<Fact.Defined> reach(Action action) {
        Set<String> ids = new HashSet<>(action.uses());
        if (action instanceof Action.Test test) {
            test.test().hooks().forEach(hook -> ids.addAll(timeline.idsAmong(hook.words(), action.moment())));
        }
        return timeline.reach(ids, action.moment());
    }

    Set<String> writesOf(Action action) {
        Set<String> writes = new HashSet<>();
        if (action instanceof Action.Plain plain) {
            writes.addAll(plain.writes());
        } else if (action instanceof Action.Test test) {
            writes.addAll(test.test().writes());
        }
        reach(action).forEach(reached -> writes.addAll(reached.writes()));
        return writes;
    }

    /** The words of its own text, and of the methods and classes that it reaches. */
    Set<String> wordsReachedBy(Action action) {
        Set<String> words = new HashSet<>();
        if (action instanceof Action.Plain plain) {
            words.addAll(plain.part().words());
        } else if (action instanceof Action.Test test) {
            test.test().block().map(TestBlock::words).ifPresent(words::addAll);
        }
        reach(action).stream()
                .filter(reached -> !timeline.is(Part.Kind.VARIABLE, reached))
                .forEach(code -> words.addAll(timeline.part(code).words()));
        return words;
    }

    /** An enum's constants count as state only if it has static members of its own. */
    boolean hasState(Fact.Defined type) {
        return type.hasState() && timeline.part(type).words().contains("static");
    }

    /** Whether the value that this declaration gives can be replaced, but not changed. */
    boolean holdsImmutable(Action.Plain declaration) {
        String type = timeline.at(Symbols.variable(declaration.variable()), declaration.moment())
                .map(Fact.Defined::type)
                .orElse("");
        return IMMUTABLE.matcher(type).matches()
                || (COLLECTION.matcher(type).matches()
                        && new Declarator(declaration.part(), declaration.variable())
                                .initializer()
                                .matches("(?s)(List|Set|Map)\\.of\\(.*"));
    }

    /** Whether it may change files or the JVM's settings. */
    boolean changesTheWorld(Action action) {
        return action instanceof Action.Magic
                || action instanceof Action.SpecStart
                || wordsReachedBy(action).stream().anyMatch(CHANGES_THE_WORLD.asMatchPredicate());
    }

    /** Whether it would give the same at any other time, given the same variables, and leave no trace. */
    boolean isTimeless(Action.Plain code) {
        return code.ending() == Action.Ending.WELL
                && !changesTheWorld(code)
                && wordsReachedBy(code).stream().noneMatch(DEPENDS_ON_THE_MOMENT.asMatchPredicate())
                && reach(code).stream().noneMatch(this::hasState);
    }

    /** Whether it is timeless, and calls no code that the notebook or a library of its own brought. */
    boolean isSelfContained(Action.Plain code) {
        return isTimeless(code)
                && code.uses().isEmpty()
                && timeline.importsAt(code.moment()).stream().allMatch(text -> text.matches("(static )?java\\..*"));
    }
}
