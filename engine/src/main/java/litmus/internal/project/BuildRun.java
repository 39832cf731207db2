package litmus.internal.project;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.process.JavaOptionVariables;
import litmus.internal.process.ProcessTree;
import litmus.internal.process.WindowsPrograms;

/** One run of a build tool, in the copy of a project. */
record BuildRun(BuildTool tool, ProjectCopy copy, Path folder) {
    private static final int SHOWN_LINES = 20;

    /** Runs the tool, ends every process that it leaves, and returns its answer. */
    Properties answer(Path log) throws IOException, InterruptedException {
        Path answer = folder.resolve("answer");

        ProcessBuilder builder = new ProcessBuilder()
                .directory(copy.of(tool.root()).toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        JavaOptionVariables.restoreIn(builder.environment());
        List<String> command = new ArrayList<>(List.of(program().toString()));
        command.addAll(tool.prepare(copy, answer, builder.environment()));
        Process process = ProcessTree.startOwner(builder.command(command), false);
        try {
            process.getOutputStream().close();
            if (process.waitFor() != 0 || Files.notExists(answer)) {
                throw failure(log);
            }
        } finally {
            ProcessTree.end(process);
        }
        Properties facts = new Properties();
        try (InputStream in = Files.newInputStream(answer)) {
            facts.load(in);
        }
        return facts;
    }

    private Path program() {
        List<String> endings = WindowsPrograms.IS_WINDOWS ? List.of(".cmd", ".bat", ".exe") : List.of("");
        Stream<File> wrappers = ProjectFinder.upwards(copy.of(tool.root()))
                .takeWhile(copy::holds)
                .flatMap(each -> endings.stream().map(ending -> new File(each.toFile(), tool.program() + "w" + ending)))
                // A project that came as a zip has lost the mark.
                .filter(wrapper -> wrapper.isFile() && wrapper.setExecutable(true));
        Stream<File> installed = Stream.of(Objects.toString(System.getenv("PATH"), "")
                        .replace("\"", "")
                        .split(File.pathSeparator))
                .flatMap(each -> endings.stream().map(ending -> new File(each, tool.program() + ending)))
                .filter(program -> program.isAbsolute() && program.isFile() && program.canExecute());
        return Stream.concat(wrappers, installed)
                .findFirst()
                .orElseThrow(() -> new ProjectFault(
                        "%s is a %s project, but it has no %sw, and %s is not on PATH. Install %s, and start Litmus again."
                                .formatted(tool.root(), tool.name(), tool.program(), tool.program(), tool.name()),
                        tool.buildFiles()))
                .toPath();
    }

    private ProjectFault failure(Path log) throws IOException {
        List<String> output = new String(Files.readAllBytes(log), Charset.defaultCharset())
                .replaceAll("\u001b\\[[\\d;]*m", "")
                .lines()
                .filter(line -> !line.isBlank() && !line.matches("\\s+at .*"))
                .toList();
        List<String> reasons = tool.reasonsIn(output);
        String shown = (reasons.isEmpty() ? output : reasons)
                .stream()
                        .filter(line -> !line.isBlank())
                        .distinct()
                        .limit(SHOWN_LINES)
                        .map(line -> "\n  " + copy.withOriginalPaths(line))
                        .collect(Collectors.joining());
        return new ProjectFault(
                tool.name() + " could not read the project in " + tool.root() + ":" + shown
                        + "\nAll that it printed is in " + log,
                tool.buildFiles());
    }
}
