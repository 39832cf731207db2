package litmus.internal.javac.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.util.Context;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

class ContextAgeTest {
    @Test
    void aPoolReusesAContextUntilItIsOld() throws IOException {
        ReusedJavac javac = new ReusedJavac();
        Set<Context> contexts = new HashSet<>();
        try (JavaFileManager files = ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, null)) {
            for (int tasks = 0; tasks <= 2 * ContextAge.MAX_TASKS; tasks++) {
                contexts.add(
                        javac.run(files, new DiagnosticCollector<>(), List.of(), List.of(), Set.of("REPL"), task -> {
                            Context context = ((BasicJavacTask) task).getContext();
                            task.getElements();
                            ContextAge.countTask(context);
                            return context;
                        }));
            }
        }
        assertThat(contexts).hasSize(3);
    }
}
