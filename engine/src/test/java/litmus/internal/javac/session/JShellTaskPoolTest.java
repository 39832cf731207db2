package litmus.internal.javac.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import litmus.internal.compile.ClassPathFiles;
import litmus.internal.compile.Compiler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What javac is given to read for a declaration. */
class JShellTaskPoolTest implements UnitObserver {
    private final List<ParsedUnit> parsed = new ArrayList<>();
    private final Compiler compiler = new Compiler(List.of(), List.of());
    private final ClassPathFiles files = new ClassPathFiles(
            ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, null),
            compiler.plugins(this, () -> false),
            List.of());
    private final JShell shell = JShell.builder()
            .executionEngine("local")
            .compilerOptions(SessionPlugin.OPTION)
            .fileManager(standard -> files)
            .build();
    private final NeededImports imports = new NeededImports(shell);

    @BeforeEach
    void serve() {
        new JShellTaskPool(files).serve(shell);
    }

    @AfterEach
    void close() {
        shell.close();
    }

    @Test
    void aDeclarationIsReadOnceWithTheImportsThatItNames() {
        declare("Point", "record Point(int x) {}");
        declare("unused", "int unused = 1;");
        declare("twice", "int twice(Point point) { return point.x() * 2; }");

        assertThat(declare("four", "int four = twice(new Point(2));").value()).isEqualTo("4");
        assertThat(parsed).hasSize(4);
        assertThat(parsed.get(3).importedNames()).containsExactlyInAnyOrder("Point", "twice");
    }

    @Test
    void whatIsCompiledAgainHasItsOwnImports() {
        declare("one", "int one = 1;");
        declare("two", "int two = 2;");
        declare("Box", "class Box { int size = late() + one; }");
        declare("size", "int size(Box box) { return box.size * two; }");
        declare("late", "int late() { return 2; }");
        declare("size", "int size(int n) { return n == 0 ? 0 : size(n - 1); }");

        assertThat(declare("six", "int six = size(new Box());").value()).isEqualTo("6");
    }

    @Test
    void aNameThatTheTextDoesNotSpellIsImportedToo() {
        declare("Point", "record Point(int x) {}");
        declare("origin", "Point origin() { return new Point(7); }");
        declare("start", "var start = origin();");

        assertThat(declare("x", "int x = st\\u0061rt.x();").value()).isEqualTo("7");
        assertThat(declare("y", "int y = st\u00adart.x();").value()).isEqualTo("7");
    }

    @Test
    void anErrorThatOnlyTheMakingOfClassesFindsIsReported() {
        Snippet wide = declare("wide", "String wide() { return \"" + "x".repeat(70_000) + "\"; }")
                .snippet();

        assertThat(shell.status(wide).isDefined()).isFalse();
        assertThat(shell.diagnostics(wide)).anyMatch(error -> error.getCode().equals("compiler.err.limit.string"));
    }

    private SnippetEvent declare(String name, String source) {
        return imports.declaring(source, List.of(name), () -> shell.eval(source))
                .get(0);
    }

    @Override
    public void parsed(ParsedUnit unit) {
        parsed.add(unit);
    }

    @Override
    public void analysed(TreePath type, Trees trees) {}
}
