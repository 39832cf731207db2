package litmus.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import litmus.command.TestCommand;
import litmus.internal.notebook.Ipynb;
import picocli.CommandLine;

/** A folder of files, and the commands run on it in this JVM. In arguments, {@code @} stands for the folder. */
public record Folder(Path path) {
    public record Result(int status, String out, String err) {
        public JsonNode json() throws IOException {
            return new ObjectMapper().readTree(out);
        }

        /** Of a json report, as in {@code failed: leap years}. */
        List<String> verdicts() throws IOException {
            return json().get("tests")
                    .valueStream()
                    .map(test -> test.get("status").asText() + ": "
                            + test.get("name").asText())
                    .toList();
        }

        /** Of the console. */
        public List<String> rows() {
            return out.lines()
                    .filter(line -> line.matches("(PASS|FAIL|ERROR|SKIP|WAIT|STALE) .*"))
                    .toList();
        }
    }

    public Path write(String name, String text) throws IOException {
        Path file = path.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    public String read(String name) throws IOException {
        return Files.readString(path.resolve(name));
    }

    /** A cell that starts with {@code #tag } has that tag. */
    public Path notebook(String name, String... cells) throws IOException {
        List<ObjectNode> json = new ArrayList<>();
        for (String source : cells) {
            ObjectNode cell = Ipynb.codeCell(source.replaceFirst("^#\\S+ ", ""));
            if (source.startsWith("#")) {
                cell.withObjectProperty("metadata").putArray("tags").add(source.substring(1, source.indexOf(' ')));
            }
            json.add(cell);
        }
        return write(name, Ipynb.print(Ipynb.of(json)));
    }

    public Result test(String... args) {
        return execute(new TestCommand().commandLine(), new StringWriter(), args);
    }

    Result run(String... args) {
        return execute(new CommandLine(new RunCommand()), new StringWriter(), args);
    }

    public Result execute(CommandLine command, StringWriter out, String... args) {
        StringWriter err = new StringWriter();
        String root = path.toString().replace(File.separatorChar, '/');
        int status = command.setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(args).map(arg -> arg.replace("@", root)).toArray(String[]::new));
        assertThat(err.toString()).doesNotContain("\tat ");
        return new Result(
                status, out.toString().replace(root, "@"), err.toString().replace(root, "@"));
    }
}
