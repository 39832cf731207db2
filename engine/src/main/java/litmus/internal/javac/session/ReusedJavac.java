package litmus.internal.javac.session;

import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.code.ClassFinder;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Names;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/** Runs javac again and again in one context, so that the JDK's classes are read only once. */
public final class ReusedJavac {
    private final JavacTaskPool pool = new JavacTaskPool(1);

    /** javac forgets the classes of {@code changingPackage} afterwards, and lists them afresh next time. */
    public <T> T run(
            JavaFileManager files,
            DiagnosticListener<JavaFileObject> diagnostics,
            List<String> options,
            List<? extends JavaFileObject> units,
            String changingPackage,
            Function<JavacTask, T> work) {
        return pool.getTask(Writer.nullWriter(), files, diagnostics, options, null, units, task -> {
            Context context = ((BasicJavacTask) task).getContext();
            try {
                return work.apply(task);
            } finally {
                forget(context, changingPackage);
            }
        });
    }

    private static void forget(Context context, String packageName) {
        Symtab symbols = Symtab.instance(context);
        Symbol.PackageSymbol changing = symbols.getPackage(
                symbols.unnamedModule, Names.instance(context).fromString(packageName));
        if (changing == null) {
            return;
        }
        List<Symbol.ClassSymbol> known = new ArrayList<>();
        for (Symbol.ClassSymbol type : symbols.getAllClasses()) {
            if (changing.equals(type.packge())) {
                known.add(type);
            }
        }
        known.forEach(type -> symbols.removeClass(symbols.unnamedModule, type.flatname));
        changing.members_field = null;
        changing.completer = ClassFinder.instance(context).getCompleter();
    }
}
