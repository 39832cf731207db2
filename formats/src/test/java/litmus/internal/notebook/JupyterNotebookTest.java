package litmus.internal.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JupyterNotebookTest {
    private static final Path FILE = Path.of("my café.ipynb");

    private static String saved() throws IOException {
        try (InputStream in = JupyterNotebookTest.class.getResourceAsStream("saved-by-jupyter.ipynb")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static Notebook parse(String text) throws UnreadableFile {
        return Format.JUPYTER.parse(FILE, text);
    }

    @Test
    void writingChangesNoByteOfWhatJupyterSaved() throws IOException {
        assertThat(parse(saved()).textWith(Map.of())).isEqualTo(saved());
        assertThat(parse("\uFEFF" + saved().replace("\n", "\r\n")).textWith(Map.of()))
                .isEqualTo(saved());
    }

    @Test
    void splitsLinesWhereJupyterDoes() throws IOException {
        JsonNode cells = parse(saved()).toJson().get("cells");
        for (JsonNode lines : List.of(cells.at("/0/source"), cells.at("/1/source"), cells.at("/1/outputs/0/text"))) {
            assertThat((Object) Ipynb.lines(Ipynb.text(lines))).isEqualTo(lines);
        }
    }

    @Test
    void replacesOneSourceAndNothingElse() throws IOException {
        assertThat(parse(saved()).textWith(Map.of(1, "int x = 2;\nx\n"))).isEqualTo(saved().replace("x = 1", "x = 2"));
    }

    @Test
    void numbersCellsAsRunAllDoes() throws IOException {
        List<NotebookCell> cells = parse("""
                {"cells": [{"cell_type": "markdown", "source": "prose"},
                           {"cell_type": "code", "source": "a\\r\\nb"},
                           {"cell_type": "code", "source": []},
                           {"cell_type": "code", "source": ["c\\n", "// NBVAL_SKIP"]}]}""").cells();
        assertThat(cells).extracting(NotebookCell::number).containsExactly(0, 1, 0, 2);
        assertThat(cells).extracting(NotebookCell::runs).containsExactly(false, true, false, false);
        assertThat(cells.get(1).source()).isEqualTo("a\nb");
    }

    @Test
    void completesMissingAndRepeatedIds() throws IOException {
        ObjectNode json = parse("""
                {"nbformat": 4, "nbformat_minor": 5, "cells": [{"cell_type": "code", "source": "a"},
                 {"cell_type": "code", "source": "b", "id": "cell-1"}, {"cell_type": "raw", "source": "c", "id": "cell-1"}]}""").toJson();
        Ipynb.complete(json);
        assertThat(json.findValuesAsText("id")).containsExactly("cell-2", "cell-1", "cell-3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                     | , line 1: not valid JSON: the file is empty.
            {~"cells": [~                          | , line 3: not valid JSON: the file ends too soon.
            {~"cells": [~<<<<<<< HEAD~]}           | , line 3: not valid JSON: it holds the markers of an unfinished merge.
            {"cells": [], "cells": []}             | , line 1: not valid JSON: Duplicate field 'cells'.
            {"cells": []}~{}                       | , line 2: not valid JSON: there is more text
            [1]                                    | : not a notebook
            {"nbformat": 3, "worksheets": []}      | : this is nbformat 3
            {"nbformat": 3.0, "worksheets": []}    | : this is nbformat 3.0,
            {"cells": [{"source": ""}]}            | : entry 1 of "cells" needs a "cell_type"
            {"cells": [{"cell_type": "code", "source": [1]}]} | : entry 1 of "cells" needs a "source"
            """)
    void namesTheFileTheLineAndTheCauseOfDamage(String text, String message) {
        assertThatThrownBy(() -> parse(text.replace('~', '\n'))).hasMessageStartingWith(FILE + message);
    }

    @Test
    void aVersionMayBeWrittenWithAPoint() throws IOException {
        String respelt = saved().replace("\"nbformat\": 4", "\"nbformat\": 4.0");
        assertThat(respelt).contains("4.0");
        assertThat(parse(respelt).textWith(Map.of())).isEqualTo(saved());
    }

    @Test
    void anyCutOrChangedCharacterIsReadOrRefused() throws IOException {
        String saved = saved();
        Random random = new Random(3);
        int refused = 0;
        for (int round = 0; round < 1_000; round++) {
            int at = random.nextInt(saved.length());
            String damaged = saved.substring(0, at)
                    + (round % 4 == 0 ? "" : "{}[]\",:0".charAt(round % 7) + saved.substring(at + 1));
            try {
                Ipynb.complete(parse(damaged).toJson());
            } catch (UnreadableFile explained) {
                assertThat(explained.getMessage()).doesNotContain("Feature", "Source:");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(500);
    }

    @Test
    void refusesOtherLanguagesEncodingsAndSizes(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("a.IPYNB");
        Files.writeString(file, saved().replace("\"language\": \"java\"", "\"language\": \"Java\""));
        assertThat(Notebook.read(file).cells()).hasSize(3);
        Files.writeString(file, saved().replace("\"language\": \"java\"", "\"language\": \"python\""));
        assertThatThrownBy(() -> Notebook.read(file)).hasMessageContaining("a python notebook");
        Files.write(file, "{\n\"café\"".getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> Notebook.read(file)).hasMessageContaining("line 2: this is not UTF-8");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(TextFile.LIMIT + 1L);
        }
        assertThatThrownBy(() -> Notebook.read(file)).hasMessageContaining("200 MB");
        assertThatThrownBy(() -> Format.JSHELL.parse(file, "x".repeat(11 * TextFile.MEGABYTE)))
                .hasMessageContaining("cell 1 is larger than the limit of 10 MB");
    }
}
