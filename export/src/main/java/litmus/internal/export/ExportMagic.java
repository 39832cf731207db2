package litmus.internal.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.export.input.DataFiles;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.text.JavaNames;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.magic.UserPath;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.project.ProjectFinder;
import litmus.internal.session.Cell;
import litmus.internal.session.Evaluation;
import litmus.internal.session.FollowingSession;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.session.Event;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** {@code %export}: the session as it stands, with nothing run again. */
public final class ExportMagic implements Magic {
    @Override
    public List<String> names() {
        return List.of("%export");
    }

    @Override
    public String help() {
        return """
                Writes the session as a Maven project of plain Java and JUnit tests.

                %export calendar
                %export calendar --ci github --package com.example
                %export --into
                %export --into ../shop --dry-run

                The folder must be new, empty, or an earlier export that has not been changed.
                With --into, plain JUnit tests are added to a project that you have: the one
                that you name, or else the notebook's own.""";
    }

    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws IOException, InterruptedException {
        Export export = new Export();
        List<String> folders = new ArrayList<>();
        try {
            folders.addAll(new CommandLine(export)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setUnmatchedArgumentsAllowed(true)
                    .parseArgs(arguments(call, context).toArray(String[]::new))
                    .unmatched());
        } catch (ParameterException misuse) {
            throw call.failure(misuse.getMessage() + ". Try %help export.");
        }
        export.into().ifPresent(project -> folders.add(project.toString()));
        if (folders.size() != 1 || folders.get(0).startsWith("-")) {
            throw call.failure("Name one folder, as in %export calendar or %export --into ../shop. Try %help export.");
        }
        Path destination = UserPath.resolve(folders.get(0), call, context);
        Path directory = context.options().directory();
        Optional<Notebook> saved = savedNotebook(directory);
        try {
            List<Path> included = export.prepare(
                    destination, directory, List.of(directory), step -> context.show(new Event.Notice(step)));
            List<Cell> cells = context.history().stream().map(Evaluation::cell).toList();
            List<Journal.Dated> journal = Journal.of(context.session());
            export.add(new ExportInput(
                    String.valueOf(saved.map(Notebook::file)
                            .orElse(export.into().isPresent() ? Path.of(nameOfSession(journal)) : destination)
                            .getFileName()),
                    saved.map(Notebook::cells).orElse(List.of()),
                    journal,
                    context.options(),
                    context.classPath(),
                    FollowingSession.of(context.session()).model(),
                    new DataFiles(directory, cells, included),
                    Optional.empty()));
            context.show(new Event.Notice(String.join("\n", export.writeTo(destination, folders.get(0), 0))));
        } catch (ExportRefusal refusal) {
            throw call.failure(String.valueOf(refusal.getMessage()));
        }
    }

    /** With the notebook's own project after an {@code --into} that names none. */
    private static List<String> arguments(MagicCall call, MagicContext context) {
        List<String> words = new ArrayList<>(call.words());
        int into = words.indexOf("--into");
        if (into >= 0 && (into == words.size() - 1 || words.get(into + 1).startsWith("--"))) {
            words.add(
                    into + 1,
                    context.project()
                            .directory()
                            .or(() -> ProjectFinder.nearest(context.options().directory()))
                            .orElseThrow(() -> call.failure(
                                    "There is no project here or above. Name one, as in %export --into ../shop."))
                            .toString());
        }
        return words;
    }

    /** A session without a file goes by its first test. */
    private static String nameOfSession(List<Journal.Dated> journal) {
        return ((JournalEntry.Closed) journal.get(journal.size() - 1).entry())
                .tests().stream()
                        .filter(test -> !test.isOfProject())
                        .findFirst()
                        .map(test -> JavaNames.camel(test.info().name(), "notebook"))
                        .orElse("notebook");
    }

    /** A kernel is sent no prose, but Jupyter tells it the name of the file. */
    private static Optional<Notebook> savedNotebook(Path directory) {
        try {
            String name = Optional.ofNullable(System.getenv("JPY_SESSION_NAME")).orElse("");
            Path file = directory.resolve(name.replaceFirst("^.*[/\\\\]", ""));
            return Files.isRegularFile(file) ? Optional.of(Notebook.read(file)) : Optional.empty();
        } catch (UnreadableFile withoutProse) {
            return Optional.empty();
        }
    }
}
