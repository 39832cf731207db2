package litmus.internal.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One module of a project, with the sibling modules that it uses. Every path is absolute.
 *
 * @param directory the module's folder, which is also the working folder of its tests
 * @param sourceSets in the order of compiling: those of sibling modules, then the main one, and last that of the tests
 * @param libraries the class path that tests run with, but for what the source sets give
 * @param buildFiles the files whose change, creation or removal outdates this model
 * @param testClasses which class files of the last source set the build runs as tests, by paths such as {@code
 *     a/BTest.class}
 * @param tagExpression which of their tests it runs, in JUnit's syntax for tags; empty for all
 * @param jvmOptions those that the build starts its tests with, but for agents
 * @param systemProperties those that the build sets for its tests
 * @param modules if the folder only gathers several modules, their folders. The main sources of them all are then open,
 *     and the last source set is empty.
 */
public record ProjectModel(
        Path directory,
        List<SourceSet> sourceSets,
        List<Path> libraries,
        List<Path> buildFiles,
        PathPatterns testClasses,
        String tagExpression,
        List<String> jvmOptions,
        Map<String, String> systemProperties,
        List<Path> modules) {
    /** All that its compilers and its tests are given. */
    public List<Path> allLibraries() {
        return Stream.concat(
                        sourceSets.stream().flatMap(set -> Stream.of(set.libraries(), set.processorPath())),
                        Stream.of(libraries))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }
}
