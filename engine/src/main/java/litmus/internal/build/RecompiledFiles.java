package litmus.internal.build;

import static java.util.Objects.requireNonNull;

import com.sun.source.util.TreePath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.file.TemporaryPath;
import litmus.internal.link.ClassPass;
import litmus.internal.link.Recompilable;
import litmus.internal.link.UserCode;
import litmus.internal.project.SourceSet;
import litmus.internal.source.JavaText;
import litmus.internal.source.Source;
import litmus.internal.workerclient.WorkerClient;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** Compiles files of one source set again, in a folder of its own, so that the project's classes stay as they are. */
final class RecompiledFiles implements Recompilable {
    private final SourceSet set;
    private final List<Path> classPath;
    private final Map<Piece, Path> files = new LinkedHashMap<>();
    private @Nullable TemporaryPath scratch;
    private @Nullable SourceSetCompiler compiler;

    /** Takes the files that compile, each with its name for the user. */
    RecompiledFiles(SourceSet set, List<Path> classPath, Map<String, CompiledFile> byName) {
        this.set = set;
        this.classPath = classPath;
        byName.forEach((name, file) -> {
            Source source = new Source(file.text().orElseThrow().text, Location.inFile(name, 1));
            String packagePrefix = file.classes().get(0).binaryName().replaceFirst("[^.]*$", "");
            files.put(
                    new Piece(
                            new JavaText(source).copy(0, source.text().length()),
                            packagePrefix + name.replaceAll(".*/|\\.java$", ""),
                            true),
                    file.path());
        });
    }

    @Override
    public List<Piece> pieces() {
        return List.copyOf(files.keySet());
    }

    @Override
    public void read(List<Piece> chosen, Reader reader) throws IOException {
        List<SourceText> sources =
                chosen.stream().map(piece -> asFile(piece, piece.text())).toList();
        compiler().read(sources, (task, units) -> {
            for (int index = 0; index < chosen.size(); index++) {
                TreePath unit = new TreePath(units.get(index));
                reader.read(
                        chosen.get(index),
                        task,
                        units.get(index).getTypeDecls().stream()
                                .map(type -> new TreePath(unit, type))
                                .toList(),
                        at -> at);
            }
        });
    }

    @Override
    public Result compile(Map<Piece, JavaText> changed) throws IOException {
        Map<SourceText, Piece> sources = new LinkedHashMap<>();
        changed.forEach((piece, text) -> sources.put(asFile(piece, text), piece));
        List<Rejection> rejections = new ArrayList<>();
        SourceSetCompiler.Output output = compiler().compile(List.copyOf(sources.keySet()), error -> {
            Piece piece = sources.get(error.getSource());
            if (piece != null) {
                int offset = requireNonNull(changed.get(piece)).origin((int) error.getPosition());
                rejections.add(new Rejection(piece, offset, error.getMessage(Locale.ROOT)));
            }
        });
        if (rejections.isEmpty() && !output.errors().isEmpty()) {
            String message = output.errors().values().iterator().next().get(0).message();
            changed.keySet().forEach(piece -> rejections.add(new Rejection(piece, -1, message)));
        }
        Map<String, byte[]> classes = new HashMap<>();
        for (SourceText source : sources.keySet()) {
            output.classes()
                    .getOrDefault(source.path, List.of())
                    .forEach(type -> classes.put(type.binaryName(), type.bytes));
        }
        return new Result(
                new ClassPass() {
                    @Override
                    public boolean wants(UserCode code) {
                        return classes.containsKey(code.name());
                    }

                    @Override
                    public Map<String, byte[]> rewrite(UserCode code, Map<String, byte[]> usual) {
                        return Map.of(code.name(), requireNonNull(classes.get(code.name())));
                    }
                },
                rejections);
    }

    @Override
    public void close() throws IOException {
        if (compiler != null) {
            compiler.close();
        }
        if (scratch != null) {
            scratch.close();
        }
    }

    private SourceText asFile(Piece piece, JavaText text) {
        return new SourceText(requireNonNull(files.get(piece)), text.toString());
    }

    private SourceSetCompiler compiler() throws IOException {
        if (compiler == null) {
            scratch = TemporaryPath.folder();
            compiler = new SourceSetCompiler(
                    set,
                    Stream.of(
                                    List.of(Files.createDirectory(scratch.path().resolve("classes"))),
                                    classPath,
                                    WorkerClient.runtimeClassPath())
                            .flatMap(List::stream)
                            .toList(),
                    Files.createDirectory(scratch.path().resolve("generated")));
        }
        return compiler;
    }
}
