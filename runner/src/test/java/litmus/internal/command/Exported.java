package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import litmus.junit.LitmusTests;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** An exported project, compiled and run in this JVM, which is far quicker than Maven. */
record Exported(Path path) {
    String read(String name) throws IOException {
        return Files.readString(path.resolve(name));
    }

    List<String> sources() throws IOException {
        try (Stream<Path> files = Files.walk(path.resolve("src"))) {
            return files.filter(file -> file.toString().endsWith(".java"))
                    .map(file -> path.relativize(file).toString().replace(File.separatorChar, '/'))
                    .sorted()
                    .toList();
        }
    }

    List<String> verdicts() throws Exception {
        return verdicts(name -> true);
    }

    /** As in {@code failed: leap years}. A failure outside the tests goes by the name {@code a step}. */
    List<String> verdicts(Predicate<String> chosen) throws Exception {
        return verdicts(chosen, "-Xplugin:Litmus");
    }

    List<String> verdicts(Predicate<String> chosen, String compilerOption) throws Exception {
        return verdicts(chosen, compilerOption, type -> type.isAnnotationPresent(LitmusTests.class));
    }

    /** Of a project that tests were added to. */
    List<String> plainVerdicts() throws Exception {
        return verdicts(name -> true, "-nowarn", type -> true);
    }

    private List<String> verdicts(Predicate<String> chosen, String compilerOption, Predicate<Class<?>> isRun)
            throws Exception {
        List<String> verdicts = new ArrayList<>();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {compile(compilerOption).toUri().toURL()}, getClass().getClassLoader())) {
            for (String source : sources()) {
                String name = source.replaceAll("^src/\\w+/java/|\\.java$", "").replace('/', '.');
                if (name.endsWith("Test") && isRun.test(loader.loadClass(name))) {
                    run(loader.loadClass(name), chosen, verdicts);
                }
            }
        }
        return verdicts;
    }

    private Path compile(String option) throws IOException {
        Path classes = Files.createDirectories(path.resolve("target/classes"));
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager files = ToolProvider.getSystemJavaCompiler()
                .getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            List<String> options = List.of(
                    option, "-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path"));
            boolean compiled = ToolProvider.getSystemJavaCompiler()
                    .getTask(
                            messages,
                            files,
                            null,
                            options,
                            null,
                            files.getJavaFileObjectsFromPaths(
                                    sources().stream().map(path::resolve).toList()))
                    .call();
            assertThat(compiled).as(messages.toString()).isTrue();
        }
        return classes;
    }

    static void run(Class<?> type, Predicate<String> chosen, List<String> verdicts) {
        PostDiscoveryFilter filter = test -> FilterResult.includedIf(chosen.test(test.getDisplayName()));
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(type))
                                .filters(filter)
                                .build(),
                        new TestExecutionListener() {
                            @Override
                            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                                String status = switch (result.getStatus()) {
                                    case SUCCESSFUL -> "passed";
                                    case ABORTED -> "skipped";
                                    case FAILED ->
                                        result.getThrowable().orElseThrow() instanceof AssertionError
                                                ? "failed"
                                                : "error";
                                };
                                if (test.isTest() || result.getThrowable().isPresent()) {
                                    verdicts.add(status + ": "
                                            + (test.isTest()
                                                    ? test.getDisplayName().replace("()", "")
                                                    : "a step"));
                                }
                            }
                        });
    }
}
