package litmus.internal.repl;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.file.CacheFolder;
import litmus.internal.file.TemporaryPath;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.TestRecord;
import litmus.internal.journal.Timeline;
import litmus.internal.process.JavaOptionVariables;
import litmus.internal.process.ShellCommand;
import litmus.internal.process.WindowsPrograms;
import litmus.internal.session.Definition;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** {@code /edit}: opens a definition or a test in the user's editor. What is saved there is the prompt's next entry. */
final class EditMagic implements Magic {
    /** By name, an edit that has not taken effect, as it did not compile. It is offered again. */
    private final Map<String, Draft> drafts = new HashMap<>();

    private @Nullable String nextEntry;

    private record Draft(String original, String edited) {}

    @Override
    public List<String> names() {
        return List.of("/edit");
    }

    @Override
    public String help() {
        return "Opens a definition or a test in $VISUAL or $EDITOR, and runs what you save there.\n\n/edit isLeap";
    }

    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws IOException {
        String name = call.argumentAsName();
        String original = sourceOf(name, context);
        if (original.isEmpty()) {
            // The project notices by itself what is saved.
            runEditor(fileOf(name, call, context), call, context.options());
            return;
        }
        Draft draft = drafts.get(name);
        String offered = draft != null && draft.original().equals(original) ? draft.edited() : original;
        String edited = edit(offered, name, call, context);
        if (edited.isEmpty() || edited.equals(original)) {
            drafts.remove(name);
            context.show(new Event.Notice(name + " is unchanged."));
        } else {
            drafts.put(name, new Draft(original, edited));
            nextEntry = edited;
        }
    }

    /** The text that the last call has left to be run, once. */
    Optional<String> takeEntry() {
        Optional<String> entry = Optional.ofNullable(nextEntry);
        nextEntry = null;
        return entry;
    }

    /** The project's source file of a class, by its simple or full name. */
    private static Path fileOf(String name, MagicCall call, MagicContext context) {
        List<Path> files = context.project().directory().stream()
                .flatMap(folder -> context.control().dependenciesOfDefinitions(name).stream()
                        .flatMap(found -> found.location().stream())
                        .map(location -> folder.resolve(location.file()).normalize()))
                .filter(file -> Files.isRegularFile(file) && !file.startsWith(CacheFolder.path()))
                .sorted()
                .toList();
        if (files.size() != 1) {
            throw call.failure(
                    files.isEmpty()
                            ? "/edit finds no definition and no test called " + name + "."
                            : name + " is in " + files.size() + " files of the project. Give its package too.");
        }
        return files.get(0);
    }

    /** That of the definitions with this name, such as a method's overloads, or else of the test. */
    private String sourceOf(String name, MagicContext context) {
        List<String> definitions = context.session().definitions().stream()
                .filter(definition -> definition.name().equals(name))
                .map(Definition::source)
                .distinct()
                .toList();
        return definitions.isEmpty() ? sourceOfTest(name, context) : String.join("\n\n", definitions);
    }

    /** A test that is no block of its own, or whose entry gives it tags or hooks, comes with its whole entry. */
    private static String sourceOfTest(String name, MagicContext context) {
        List<Journal.Dated> journal = ((Journal.Owner) context.session()).journal();
        JournalEntry.Closed now =
                (JournalEntry.Closed) journal.get(journal.size() - 1).entry();
        Optional<TestRecord> test = now.tests().stream()
                .filter(each -> each.info().name().equals(name))
                // One that runs on the host and is in a file, as a project's own are, was not typed here.
                .filter(each -> each.block().isPresent()
                        || each.info().location().file().isEmpty())
                .reduce((earlier, later) -> later);
        if (test.isEmpty()) {
            return "";
        }
        String entry = new Timeline(journal)
                .cellAt(test.get().declared())
                .cell()
                .text()
                .strip();
        return test.get()
                .block()
                .map(TestBlock::part)
                .filter(part -> !entry.startsWith("%%") && test.get().hooks().isEmpty())
                .map(Part::text)
                .orElse(entry);
    }

    private static String edit(String text, String name, MagicCall call, MagicContext context) throws IOException {
        try (TemporaryPath folder = TemporaryPath.folder()) {
            Path file = folder.path().resolve(name.replaceAll("\\W+", "_").replaceFirst("(.{40}).+", "$1") + ".java");
            Files.writeString(file, text + "\n");
            runEditor(file, call, context.options());
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .replaceFirst("^\uFEFF", "")
                    .replace("\r\n", "\n")
                    .strip();
        }
    }

    private static void runEditor(Path file, MagicCall call, SessionOptions options) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder().directory(options.directory().toFile()).inheritIO();
        JavaOptionVariables.restoreIn(builder.environment());
        builder.environment().putAll(options.environment());
        String editor = Stream.of("VISUAL", "EDITOR")
                .map(variable -> builder.environment().getOrDefault(variable, ""))
                .filter(command -> !command.isBlank())
                .findFirst()
                .orElse(WindowsPrograms.IS_WINDOWS ? "notepad" : "vi");
        // As with Git, the variable is a command line, such as "code --wait".
        builder.command(
                WindowsPrograms.IS_WINDOWS
                        ? ShellCommand.line(editor + " \"" + file + "\"").words()
                        : List.of("sh", "-c", editor + " \"$1\"", "sh", file.toString()));
        if (!Prompt.inputIsTerminal()) {
            // The entries that follow are not the editor's to read.
            builder.redirectInput(ProcessBuilder.Redirect.PIPE);
        }
        // Not through ProcessTree: an editor with the user's other files in it must outlive an interrupt, and Litmus.
        Process process = builder.start();
        process.getOutputStream().close();
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            throw call.failure("The editor ended with status " + status + ". VISUAL or EDITOR names the one to use.");
        }
    }
}
