package litmus.internal.teaching;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import litmus.internal.command.Folder;
import litmus.internal.file.Folders;
import org.jsoup.Jsoup;

/** Reads what {@code litmus grade --out out} wrote for the students. */
final class FeedbackPages {
    private FeedbackPages() {}

    /** The text of the page with this in its name, on one line. */
    static String feedback(Folder folder, String student) throws IOException {
        Path page = Folders.children(folder.path().resolve("out/feedback")).stream()
                .filter(file -> String.valueOf(file.getFileName()).contains(student))
                .findFirst()
                .orElseThrow();
        return Jsoup.parse(Files.readString(page)).text().replaceAll("\\s+", " ");
    }
}
