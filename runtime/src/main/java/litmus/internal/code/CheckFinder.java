package litmus.internal.code;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import litmus.internal.result.LineRange;
import litmus.internal.run.CheckingCode;
import org.jspecify.annotations.Nullable;

/**
 * Finds the code that can lead to a check on another thread. A check that stands in a test's own body runs on the test's
 * thread. One in a lambda or a class, or in what those name, may run on any. It goes by names, and errs towards yes.
 */
public final class CheckFinder {
    private static final Pattern CHECK = Pattern.compile(
            "(CONST\\w+_)?(CHECK|REQUIRE)(_[A-Z_]+)?|FAIL(_CHECK)?|EXO_(ASSERT\\w*|FAIL)|ctest_(assert|fail|panic)|assert\\p{Lu}\\w*|fail");
    private static final Pattern CALLED_BY_JUNIT =
            Pattern.compile("(.*\\.)?(\\w*Test|TestFactory|Step|(Before|After)(All|Each|Class)?)");
    private static final Set<String> TIMER_METHODS =
            Set.of("schedule", "scheduleAtFixedRate", "scheduleWithFixedDelay", "delayedExecutor");

    private final Function<String, List<? extends Tree>> declarations;
    private final Map<NameUse, Facts> byName = new HashMap<>();
    private final Set<String> sources = new HashSet<>();
    private final List<LineRange> lines = new ArrayList<>();
    private final List<String> tests = new ArrayList<>();
    private boolean usesTimer;

    /** @param declarations gives the parsed classes, methods and variables that have a name */
    public CheckFinder(Function<String, List<? extends Tree>> declarations) {
        this.declarations = declarations;
    }

    /** Judges a test's body, a statement or a declaration. Only a test has {@code testNames}. */
    public void add(List<? extends Tree> code, LineRange place, List<String> testNames) {
        Facts own = new Facts();
        // A method is judged for a thread that is inside it.
        code.forEach(tree -> own.scan(tree, tree instanceof MethodTree));
        follow(own);
        sources.add(place.first().sourceName());
        if (own.hasCheck) {
            lines.add(place);
            tests.addAll(testNames);
            usesTimer |= own.namesTimer;
        }
    }

    public CheckingCode result() {
        return new CheckingCode(List.copyOf(sources), List.copyOf(lines), List.copyOf(tests), usesTimer);
    }

    /** Gives the facts of all that the code leads to. Each name is followed once, however much code uses it. */
    private void follow(Facts start) {
        for (Deque<Facts> unfollowed = new ArrayDeque<>(List.of(start)); !unfollowed.isEmpty(); ) {
            Facts user = unfollowed.pop();
            for (NameUse use : user.uses) {
                Facts used = byName.get(use);
                if (used == null) {
                    used = read(use);
                    byName.put(use, used);
                    unfollowed.push(used);
                }
                used.users.add(user);
                spread(used, user);
            }
        }
    }

    private static void spread(Facts from, Facts to) {
        for (Deque<Facts> open = new ArrayDeque<>(List.of(to)); !open.isEmpty(); ) {
            Facts user = open.pop();
            if ((from.hasCheck && !user.hasCheck) || (from.namesTimer && !user.namesTimer)) {
                user.hasCheck |= from.hasCheck;
                user.namesTimer |= from.namesTimer;
                open.addAll(user.users);
            }
        }
    }

    private Facts read(NameUse use) {
        Facts facts = new Facts();
        facts.scan(declarations.apply(use.name()), use.isOnAnyThread());
        return facts;
    }

    private record NameUse(String name, boolean isOnAnyThread) {}

    /** What some code holds and names, or leads to. Each visit is told whether its code may run on any thread. */
    private static final class Facts extends TreeScanner<@Nullable Void, Boolean> {
        private final Set<NameUse> uses = new HashSet<>();
        private final List<Facts> users = new ArrayList<>();
        private boolean hasCheck;
        private boolean namesTimer;

        @Override
        public @Nullable Void visitLambdaExpression(LambdaExpressionTree lambda, Boolean isOnAnyThread) {
            return super.visitLambdaExpression(lambda, true);
        }

        @Override
        public @Nullable Void visitClass(ClassTree type, Boolean isOnAnyThread) {
            return super.visitClass(type, true);
        }

        @Override
        public @Nullable Void visitMemberReference(MemberReferenceTree reference, Boolean isOnAnyThread) {
            note(reference.getName().toString(), true);
            return super.visitMemberReference(reference, true);
        }

        @Override
        public @Nullable Void visitMethod(MethodTree method, Boolean isOnAnyThread) {
            boolean isTest = method.getModifiers().getAnnotations().stream()
                    .anyMatch(mark -> CALLED_BY_JUNIT
                            .matcher(mark.getAnnotationType().toString())
                            .matches());
            return scan(method.getBody(), isOnAnyThread && !isTest);
        }

        @Override
        public @Nullable Void visitAssert(AssertTree assertion, Boolean isOnAnyThread) {
            hasCheck |= isOnAnyThread;
            return super.visitAssert(assertion, isOnAnyThread);
        }

        @Override
        public @Nullable Void visitMemberSelect(MemberSelectTree member, Boolean isOnAnyThread) {
            judge(member.getIdentifier().toString(), isOnAnyThread);
            return super.visitMemberSelect(member, isOnAnyThread);
        }

        @Override
        public @Nullable Void visitIdentifier(IdentifierTree identifier, Boolean isOnAnyThread) {
            note(identifier.getName().toString(), isOnAnyThread);
            return null;
        }

        private void note(String name, boolean isOnAnyThread) {
            if (uses.add(new NameUse(name, isOnAnyThread))) {
                judge(name, isOnAnyThread);
            }
        }

        private void judge(String name, boolean isOnAnyThread) {
            hasCheck |= isOnAnyThread && CHECK.matcher(name).matches();
            namesTimer |= TIMER_METHODS.contains(name);
        }
    }
}
