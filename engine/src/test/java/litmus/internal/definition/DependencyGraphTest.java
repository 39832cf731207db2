package litmus.internal.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import jdk.jshell.JShell;
import jdk.jshell.PersistentSnippet;
import litmus.internal.compile.MethodIndex;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Usage;
import litmus.internal.definition.Reach.Obstacle;
import litmus.internal.journal.Journal;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.result.Location;
import litmus.result.Status;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class DependencyGraphTest {
    /** It only makes snippets, and evaluates none. */
    private static final JShell SHELL =
            JShell.builder().executionEngine("local").build();

    private final DefinitionRegistry registry = new DefinitionRegistry(new MethodIndex(), new Journal());
    private final DependencyGraph graph = new DependencyGraph(registry);
    private int cells;

    @AfterAll
    static void closeShell() {
        SHELL.close();
    }

    /** Declares it in a cell of its own, as if its code used these ids. */
    private LiveDefinition declare(String text, String... uses) {
        Source source = new Source(text, Location.inCell(++cells, 1));
        Part part = Splitter.split(source, name -> false).get(0);
        PersistentSnippet snippet = (PersistentSnippet)
                SHELL.sourceCodeAnalysis().sourceToSnippets(text).get(0);
        LiveDefinition declared =
                new LiveDefinition(part, new JavaText(source), snippet, new CellRunId(Optional.empty(), cells));
        if (part.kind() == Part.Kind.METHOD) {
            declared.id = "method " + declared.key;
        }
        Usage usage = Usage.ofAnyUse(Set.of(uses));
        declared.compiled(new CompiledMember(
                declared.key, "Wrapper" + cells, 0, declared.id, usage, Usage.NONE, Mutability.CHANGEABLE, false, 1));
        registry.add(declared);
        return declared;
    }

    @Test
    void reachFollowsMethodsAndClassesRoundACycle() {
        declare("void a() {}", "method b()");
        declare("void b() {}", "method a()", "class C");
        declare("class C {}");
        declare("void caller() {}", "method a()");

        assertThat(graph.reach(Set.of("method a()")))
                .isEqualTo(new Reach(Set.of("method a()", "method b()", "class C"), Optional.empty()));
    }

    @Test
    void aVariableLeadsOnlyWhereTheCallerSays() {
        declare("int n;", "method a()");
        declare("void a() {}");
        declare("void b() {}", "class C");

        assertThat(graph.reach(Set.of("variable n")).ids()).containsExactly("variable n");
        assertThat(graph.paths(Set.of("variable n"), variable -> Set.of("method b()")))
                .containsOnlyKeys("variable n", "method b()", "class C");
    }

    @Test
    void eachIdIsReachedByItsShortestPath() {
        declare("void a() {}", "method b()");
        declare("void b() {}", "class Far");
        declare("void z() {}", "class Far");

        assertThat(graph.paths(Set.of("method z()", "method a()"), variable -> Set.of()))
                .containsExactly(
                        entry("method a()", ""),
                        entry("method z()", ""),
                        entry("method b()", "method a()"),
                        entry("class Far", "method z()"));
    }

    @Test
    void aDroppedDefinitionLeadsNowhere() {
        registry.remove(declare("void a() {}", "class C"));

        assertThat(graph.reach(Set.of("method a()")).ids()).containsExactly("method a()");
        assertThat(graph.compiled("method a()")).isEmpty();
        assertThat(graph.idsNamed("a")).isEmpty();
    }

    @Test
    void aWaitingDefinitionNamesWhatIsReallyMissing() {
        declare("void a() {}").lacks = List.of("class Half", "variable n");
        LiveDefinition half = declare("class Half {}");
        half.compiled(null);
        half.lacks = List.of("class Missing");

        assertThat(graph.reach(Set.of("method a()")).obstacle())
                .contains(new Obstacle(
                        Status.WAITING, "needs class Missing, variable n, which a uses", Location.inCell(1, 1)));
    }

    @Test
    void anErrorAnywhereInReachComesBeforeAWait() {
        declare("void a() {}", "method z()").lacks = List.of("variable n");
        declare("void z() {}").error = "bad operand";

        assertThat(graph.reach(Set.of("method a()")).obstacle())
                .contains(new Obstacle(
                        Status.ERROR, "method z() no longer compiles: bad operand", Location.inCell(2, 1)));
    }

    @Test
    void codeThatItsCellNoLongerHoldsIsStaleButAVariableIsLeftToTheReplay() {
        declare("void a() {}").orphanReason = "which is gone";
        declare("int n;").orphanReason = "which is gone";

        assertThat(graph.reach(Set.of("method a()")).obstacle())
                .contains(new Obstacle(Status.STALE, "uses method a(), which is gone", Location.inCell(1, 1)));
        assertThat(graph.reach(Set.of("variable n")).obstacle()).isEmpty();
    }

    @Test
    void onlyLaterChangesAreTold() {
        declare("int early;");
        declare("int late;");

        assertThat(graph.changesAfter(1, Set.of("variable early", "variable late", "variable unknown")))
                .containsExactly("It ran after cell 2, line 1, which changed variable late.");
    }

    @Test
    void aNameStandsForEveryDefinitionThatHasIt() {
        declare("void f(int n) {}");
        declare("void f() {}");
        declare("int f;");

        assertThat(graph.idsNamed("f")).containsExactlyInAnyOrder("method f(int)", "method f()", "variable f");
        assertThat(graph.locationOf("method f()")).contains(Location.inCell(2, 1));
    }
}
