package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.notebook.Ipynb;
import litmus.internal.sandbox.Bubblewrap;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Assumptions;

/** A folder with a master and its submissions, and what {@code litmus grade} made of them. */
record Classroom(Path folder) {
    static void needsSandbox() throws InterruptedException {
        try {
            Bubblewrap.find();
        } catch (IOException refusal) {
            assertThat(System.getenv("CI")).as(refusal.getMessage()).isNull();
            Assumptions.abort(refusal.getMessage());
        }
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    Path notebook(String name, String... cells) throws IOException {
        return write(
                name, Ipynb.print(Ipynb.of(Stream.of(cells).map(Ipynb::codeCell).toList())));
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    /** Grades against master.ipynb, into out. */
    Litmus.Result grade(String... args) {
        return Litmus.in(folder).run(arguments(args).toArray(String[]::new));
    }

    Litmus.Result gradeWell(String... args) {
        Litmus.Result result = grade(args);
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        return result;
    }

    List<String> arguments(String... args) {
        return Stream.concat(Stream.of("grade", "master.ipynb", "--out", "out"), Stream.of(args))
                .toList();
    }

    /** By submission, whose name must hold no comma. */
    Map<String, String> scores() throws IOException {
        return read("out/grades.csv")
                .lines()
                .skip(1)
                .map(row -> row.replace("\"", "").split(",", -1))
                .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1]));
    }

    /** The page that the overview links to. */
    Document feedback(String submission) throws IOException {
        Element link = Jsoup.parse(read("out/index.html")).select("a").stream()
                .filter(each -> each.text().equals(submission))
                .findFirst()
                .orElseThrow();
        return Jsoup.parse(read("out/" + link.attr("href")));
    }
}
