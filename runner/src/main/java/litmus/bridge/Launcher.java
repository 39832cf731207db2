package litmus.bridge;

import java.util.stream.Stream;
import litmus.command.TestCommand;

/** The process behind {@link NotebookTests}. Its class path is the build's, and so becomes that of the cells. */
final class Launcher {
    private Launcher() {}

    public static void main(String[] arguments) {
        Stream<String> classPath = Stream.of("--class-path", System.getProperty("java.class.path"));
        System.exit(new TestCommand()
                .execute(Stream.concat(classPath, Stream.of(arguments)).toArray(String[]::new)));
    }
}
