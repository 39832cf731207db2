package litmus.internal.intake;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.intake.Submission.LeftOut;
import litmus.internal.intake.Upload.Kind;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;

/** Chooses what to grade among one student's files: one notebook, and one version of each {@code .java} file that is needed. */
final class CodeChoice {
    private static final Comparator<Upload> LATEST_FIRST = Comparator.comparingLong(CodeChoice::uploadNumber)
            .thenComparingLong(upload -> -upload.path().split("/", -1).length)
            .thenComparingLong(Upload::modified)
            .reversed();

    private static final Pattern METHOD_STUB =
            Pattern.compile("(?m)^\\S[^\\n({]{0,200}?\\b(\\w++)\\([^{]*+\\{(?:\\s++|//.*+)*+throw NOT_WRITTEN_YET");

    private final Path master;
    private final Map<String, JavaFile> javaFiles = new HashMap<>();

    CodeChoice(Path master) {
        this.master = master;
    }

    List<JavaFile> javaIn(List<Upload> files) {
        return files.stream()
                .filter(file -> file.kind() == Kind.JAVA)
                .map(file -> javaFiles.computeIfAbsent(file.path(), path -> JavaFile.of(file)))
                .toList();
    }

    /** A README with an example in it is a notebook only where there is no other code. */
    List<Upload> notebooksIn(List<Upload> files) {
        List<Upload> all =
                files.stream().filter(file -> file.kind() == Kind.NOTEBOOK).toList();
        boolean hasJava = files.stream().anyMatch(file -> file.kind() == Kind.JAVA);
        List<Upload> meant = all.stream()
                .filter(file -> !file.ownName().matches("(?i)readme\\.m.*"))
                .filter(file -> !hasJava || isLikeMaster(file) || file.name().matches("(?i).*\\.ipynb.*"))
                .toList();
        return meant.isEmpty() && !hasJava ? all : meant;
    }

    boolean isLikeMaster(Upload file) {
        return Format.of(Upload.asPath(file.name())).equals(Format.of(master));
    }

    /** The best first: named as the master is, not one of Jupyter's nameless ones, and the latest. */
    Comparator<Upload> notebookOrder() {
        String stem = String.valueOf(master.getFileName()).replaceFirst("\\.\\w+$", "");
        return Comparator.comparing((Upload file) -> !file.ownName().contains(stem))
                .thenComparing(file -> file.ownName().startsWith("Untitled"))
                .thenComparing(LATEST_FIRST);
    }

    /** A notebook gives its path to the submission. Anything else is called {@code name}. */
    Submission of(String name, List<Upload> uploads, List<Uploader> uploaders) {
        List<Upload> files = uploads.stream()
                .flatMap(Upload::all)
                .filter(file -> !file.holdsFiles())
                .toList();
        List<JavaFile> java = javaIn(files);
        Optional<Upload> notebook = notebooksIn(files).stream().min(notebookOrder());
        Map<String, Upload> latest = new TreeMap<>();
        java.stream()
                .filter(file -> !file.isTest())
                .sorted(Comparator.comparing((JavaFile file) -> !file.isNamedForItsType())
                        .thenComparing(JavaFile::upload, LATEST_FIRST))
                .forEach(file -> latest.putIfAbsent(file.identity(), file.upload()));
        List<String> cells = notebook.filter(any -> !java.isEmpty())
                .map(CodeChoice::codeCells)
                .orElse(List.of());
        boolean areFilesTheWork = notebook.isEmpty() || isHandoutFor(cells, java);
        List<Upload> code = Stream.concat(
                        notebook.stream(),
                        latest.values().stream()
                                .filter(file -> areFilesTheWork
                                        || cells.stream()
                                                .anyMatch(cell -> MixedCells.loadOf(file)
                                                        .matcher(cell)
                                                        .find())))
                .toList();

        List<LeftOut> leftOut = new ArrayList<>();
        for (Upload file : files.stream().filter(each -> !code.contains(each)).toList()) {
            Optional<JavaFile> source = javaIn(List.of(file)).stream().findFirst();
            if (source.filter(JavaFile::isTest).isPresent()) {
                leftOut.add(new LeftOut(file.path(), "a student's own tests are not run.", LeftOut.Weight.DOCUMENT));
            } else {
                String instead = source.map(each -> latest.get(each.identity()))
                        .filter(code::contains)
                        .or(() -> notebook)
                        .map(other -> other.ownName() + " is graded instead.")
                        .orElse("the .java files are graded instead.");
                leftOut.add(LeftOut.of(file, file.note().isEmpty() ? instead : file.note()));
            }
        }
        boolean isOneFile = !areFilesTheWork || (code.size() == 1 && isLikeMaster(code.get(0)));
        String shown = isOneFile && !isInOneZip(uploads) ? code.get(0).path() : name;
        if (!code.isEmpty()) {
            return new Submission(shown, code, "", leftOut, uploaders);
        }
        String fault = files.stream()
                .filter(file -> file.kind() == Kind.UNREADABLE)
                .map(file -> file.path() + ": " + file.note())
                .findFirst()
                .orElse(name + ": it holds no notebook and no .java file.");
        leftOut.removeIf(file -> file.toString().equals(fault));
        return new Submission(name, code, fault, leftOut, uploaders);
    }

    /** Whether the student has written in a file a class or a method that is still a stub in the notebook. */
    private static boolean isHandoutFor(List<String> cells, List<JavaFile> java) {
        Set<String> written =
                java.stream().flatMap(file -> file.names().stream()).collect(toSet());
        return cells.stream()
                .filter(source -> source.contains("NOT_WRITTEN_YET()"))
                .flatMap(source -> Stream.concat(
                        JavaFile.typesIn(source),
                        METHOD_STUB.matcher(source).results().map(found -> found.group(1) + "(")))
                .anyMatch(written::contains);
    }

    private static List<String> codeCells(Upload notebook) {
        try {
            return notebook.readNotebook().cells().stream()
                    .filter(NotebookCell::runs)
                    .map(NotebookCell::source)
                    .toList();
        } catch (UnreadableFile reportedWhenGraded) {
            return List.of();
        }
    }

    private static boolean isInOneZip(List<Upload> uploads) {
        return uploads.size() == 1 && uploads.get(0).kind() == Kind.ZIP;
    }

    /** Canvas numbers the file that was uploaded, which may be a zip around this one. */
    private static long uploadNumber(Upload file) {
        return Stream.of(file.path().split("/", -1))
                .flatMap(name -> Uploader.of(Upload.unused(name, Kind.OTHER, ""), Map.of()).stream())
                .mapToLong(Uploader::number)
                .max()
                .orElse(0);
    }
}
