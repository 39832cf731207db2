package litmus.internal.magic;

import java.util.List;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;

/** {@code %%compile-only}, which a Markdown fence marked {@code java compile-only} stands for. */
final class CompileOnlyMagic implements Magic {
    @Override
    public List<String> names() {
        return List.of(NotebookCell.COMPILE_ONLY);
    }

    @Override
    public String help() {
        return """
                Compiles the cell and runs none of it. Later cells can use its imports, classes and methods.

                %%compile-only
                Files.delete(Path.of("old.log"));""";
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        if (!call.arguments().isEmpty()) {
            throw call.failure(call.name() + " takes nothing on its own line. Put the code below it.");
        }
        context.control().compileOnly(call.body(), call.location().plusLines(1));
    }
}
