package litmus.internal.javac.session;

import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.comp.Modules;
import com.sun.tools.javac.util.Context;
import java.util.function.Function;

/** Spares a pooled javac context the work that it would do again for every task, which is much of a small cell's. */
public final class QuickTasks {
    private QuickTasks() {}

    /** Call it before anything else is done with the task. */
    public static <T> T run(JavacTask task, Function<JavacTask, T> work) {
        Context context = ((BasicJavacTask) task).getContext();
        if (context.get(QuickTasks.class) == null) {
            context.put(QuickTasks.class, new QuickTasks());
            context.put(Modules.class, (Context.Factory<Modules>) KeptModules::new);
            ListedSymtab.register(context);
        } else {
            ListedSymtab.of(context).beginTask();
        }
        T result = work.apply(task);
        ((KeptModules) Modules.instance(context)).endTask();
        ListedSymtab.of(context).endTask();
        return result;
    }
}
