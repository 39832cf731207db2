package litmus.internal.javac.session;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.JavacTrees;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Context;
import javax.tools.JavaFileManager;
import javax.tools.StandardLocation;
import litmus.internal.javac.LitmusPlugin;

/** Brings {@link LitmusPlugin} and a session's {@link UnitObserver} into a compilation. */
public final class SessionPlugin implements Plugin {
    /** Given to a compiler whose file manager answers {@code getClassLoader} with a {@link PluginLoader}. */
    public static final String OPTION = "-Xplugin:LitmusSession";

    @Override
    public String getName() {
        return "LitmusSession";
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        Context context = ((BasicJavacTask) task).getContext();
        PluginLoader loader =
                (PluginLoader) context.get(JavaFileManager.class).getClassLoader(StandardLocation.CLASS_PATH);
        UnitObserver observer = loader.observer();
        ContextAge.countTask(context);
        WrapperPackages packages = new WrapperPackages(loader.packages(), !loader.expandsChecks(), context);
        task.addTaskListener(new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
                if (!(event.getCompilationUnit() instanceof JCCompilationUnit unit)
                        || LitmusPlugin.isClassifyingParse(unit)) {
                    return;
                }
                for (JCTree declaration : unit.defs) {
                    if (declaration instanceof JCClassDecl wrapper && event.getKind() == TaskEvent.Kind.PARSE) {
                        observer.parsed(new ParsedUnit(context, task, unit, wrapper, packages));
                    } else if (declaration instanceof JCClassDecl && event.getKind() == TaskEvent.Kind.ANALYZE) {
                        observer.analysed(new TreePath(new TreePath(unit), declaration), JavacTrees.instance(context));
                    }
                }
            }
        });
        task.addTaskListener(new AnchoredNames(context));
        if (loader.expandsChecks()) {
            task.addTaskListener(new SessionPackage(loader.classes(), context));
            task.addTaskListener(new Overloads(loader.methods()));
            task.addTaskListener(new LombokSwitch(context, loader.processors()));
            new LitmusPlugin().init(task);
        }
        task.addTaskListener(new LastValue());
        task.addTaskListener(new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
                AttributedClass.of(event, task).ifPresent(type -> {
                    new ShownQueries(type).scan(type.tree());
                    new TimedResults(type).scan(type.tree());
                });
            }
        });
        // Last, as it adds a tree that the others do not expect.
        task.addTaskListener(packages);
    }
}
