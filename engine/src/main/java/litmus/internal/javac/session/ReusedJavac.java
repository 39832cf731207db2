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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Runs javac again and again in one context, so that the JDK's classes are read only once. */
public final class ReusedJavac {
    private final JavacTaskPool pool = new JavacTaskPool(1);

    /** javac forgets the classes of {@code changingPackages} afterwards, and lists them afresh next time. */
    public <T> T run(
            JavaFileManager files,
            DiagnosticListener<JavaFileObject> diagnostics,
            List<String> options,
            List<? extends JavaFileObject> units,
            Set<String> changingPackages,
            Function<JavacTask, T> work) {
        return pool.getTask(Writer.nullWriter(), files, diagnostics, options, null, units, task -> {
            Context context = ((BasicJavacTask) task).getContext();
            try {
                return work.apply(task);
            } finally {
                forget(context, changingPackages);
            }
        });
    }

    /**
     * The files that javac would read with {@code --release}. Given that option, it would open them again for every run,
     * and a context that is reused would never close them.
     */
    public static JavaFileManager forRelease(JavaFileManager files, String release) {
        JavaCompiler.CompilationTask task = ToolProvider.getSystemJavaCompiler()
                .getTask(Writer.nullWriter(), files, null, List.of("--release", release), null, null);
        return ((BasicJavacTask) task).getContext().get(JavaFileManager.class);
    }

    private static void forget(Context context, Set<String> packageNames) {
        Symtab symbols = Symtab.instance(context);
        Set<Symbol.PackageSymbol> changing = new HashSet<>();
        for (String name : packageNames) {
            // Java 8 has no modules.
            for (Symbol.ModuleSymbol module : List.of(symbols.unnamedModule, symbols.noModule)) {
                Symbol.PackageSymbol found =
                        symbols.getPackage(module, Names.instance(context).fromString(name));
                if (found != null) {
                    changing.add(found);
                }
            }
        }
        List<Symbol.ClassSymbol> known = new ArrayList<>();
        for (Symbol.ClassSymbol type : symbols.getAllClasses()) {
            if (changing.contains(type.packge())) {
                known.add(type);
            }
        }
        known.forEach(type -> symbols.removeClass(type.packge().modle, type.flatname));
        for (Symbol.PackageSymbol each : changing) {
            each.members_field = null;
            each.completer = ClassFinder.instance(context).getCompleter();
        }
    }
}
