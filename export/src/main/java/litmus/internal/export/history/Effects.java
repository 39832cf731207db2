package litmus.internal.export.history;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;

/** What code may touch besides its result. Where the text leaves a doubt, the answer is that it may. */
public final class Effects {
    /** What one JVM's code can leave for another's to find. */
    private static final Pattern CHANGES_THE_WORLD = Pattern.compile(
            "Files?|File\\w+|\\w*Writer|\\w*OutputStream|\\w*Socket\\w*|\\w*Server|DriverManager|Process\\w*|Runtime"
                    + "|set(Property|Default|Out|Err|In)|REGISTER_\\w+|register\\w*");

    private static final Pattern DEPENDS_ON_THE_MOMENT = Pattern.compile(
            "System|Scanner|\\w*Reader|\\w*InputStream|URL|Http\\w+|\\w*Random|random|now|Locale|TimeZone|Thread|Timer"
                    + "|Executor\\w*|\\w*Future|ForkJoin\\w+|parallel\\w*|display|printf|ctest_do|(CHECK|REQUIRE)\\w*");

    private final Timeline timeline;

    Effects(Timeline timeline) {
        this.timeline = timeline;
    }

    public Mutations mutations() {
        return new Mutations(timeline, this);
    }

    /** Through a test's hooks too. */
    public List<JournalEntry.Defined> reach(Action action) {
        Set<String> ids = new HashSet<>(action.uses());
        if (action instanceof Action.Test test) {
            test.test().hooks().forEach(hook -> ids.addAll(timeline.idsAmong(hook.words(), action.moment())));
        }
        return timeline.reach(ids, action.moment());
    }

    public Set<String> writesOf(Action action) {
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
        codeReachedBy(action).forEach(part -> words.addAll(part.words()));
        return words;
    }

    public List<Part> codeReachedBy(Action action) {
        List<Part> code = new ArrayList<>();
        if (action instanceof Action.Plain plain) {
            code.add(plain.part());
        } else if (action instanceof Action.Test test) {
            Stream.concat(test.test().block().stream(), test.test().hooks().stream())
                    .map(TestBlock::part)
                    .forEach(code::add);
        }
        reach(action).stream()
                .map(timeline::part)
                .filter(part -> part.kind() != Part.Kind.VARIABLE)
                .forEach(code::add);
        return code;
    }

    /** An enum's constants count as state only if it has static members of its own. */
    public boolean hasState(JournalEntry.Defined type) {
        return type.hasState() && timeline.part(type).words().contains("static");
    }

    /** Whether it may change files or the JVM's settings. */
    public boolean changesTheWorld(Action action) {
        return action instanceof Action.Magic
                || action instanceof Action.SpecStart
                || wordsReachedBy(action).stream().anyMatch(CHANGES_THE_WORLD.asMatchPredicate());
    }

    /** Whether it would give the same at any other time, given the same variables, and leave no trace. */
    public boolean isTimeless(Action.Plain code) {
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
