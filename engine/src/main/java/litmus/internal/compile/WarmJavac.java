package litmus.internal.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import javax.tools.ToolProvider;
import litmus.internal.javac.session.PluginLoader;

/**
 * A javac that has read the JDK's classes, with the files that it has open. A new one spends most of a small file's time on
 * that reading. So a session that has left nothing of its own in one hands it on to the next.
 *
 * @param javac what holds its contexts
 * @param isPlain whether it was made for a session with nothing of its own
 */
public record WarmJavac<T>(ClassPathFiles files, T javac, boolean isPlain) {
    /** The javacs of one kind that no session is using. */
    public static final class Spares<T> {
        private final Deque<WarmJavac<T>> idle = new ConcurrentLinkedDeque<>();
        private final Function<ClassPathFiles, T> maker;

        public Spares(Function<ClassPathFiles, T> maker) {
            this.maker = maker;
        }

        public WarmJavac<T> take(Compiler session, PluginLoader plugins) {
            WarmJavac<T> spare = isPlain(session) ? idle.pollFirst() : null;
            if (spare != null) {
                spare.files.setPlugins(plugins);
                return spare;
            }
            ClassPathFiles files = new ClassPathFiles(
                    ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, UTF_8),
                    plugins,
                    session.classPath());
            return new WarmJavac<>(files, maker.apply(files), isPlain(session));
        }

        boolean hasSpareFor(Compiler session) {
            return isPlain(session) && !idle.isEmpty();
        }

        /** Closes its files if no other session can use it. Windows cannot replace a jar that is open. */
        public void giveBack(WarmJavac<T> used, Compiler session) {
            if (used.isPlain && isPlain(session)) {
                used.files.setPlugins(ClassLoader.getPlatformClassLoader());
                idle.addFirst(used);
                return;
            }
            try {
                used.files.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Libraries can change on the disk, options can name more of them, and javac remembers a cell's package. */
        private static boolean isPlain(Compiler session) {
            return session.classPath().equals(RuntimeClassPath.ENTRIES)
                    && session.options().equals(Compiler.USUAL_OPTIONS)
                    && !session.packages().areInUse();
        }
    }
}
