package litmus.internal.project;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * What the build compiles in one run of javac, such as a module's main sources. Its folders need not exist yet.
 *
 * @param name unique in the project, such as {@code main}, {@code test} or {@code core:main}
 * @param sources folders of Java files. They include what the build's plugins generate, but not what annotation
 *     processors do, since those run again.
 * @param sourceFiles which of the Java files in those folders are compiled
 * @param uses the names of the earlier source sets that are on its class path
 * @param libraries the rest of its class path
 * @param processorPath where the annotation processors are, which may be the libraries. If it is empty, none runs.
 * @param compilerOptions such as {@code --release 11}, {@code -parameters} and {@code -Akey=value}, with no paths for
 *     classes or output
 */
public record SourceSet(
        String name,
        List<Path> sources,
        PathPatterns sourceFiles,
        List<ResourceFolder> resources,
        List<String> uses,
        List<Path> libraries,
        List<Path> processorPath,
        List<String> compilerOptions,
        Charset encoding) {}
