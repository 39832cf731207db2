package litmus.internal.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import litmus.session.CellError;

/**
 * A source file, and the classes that it gave when it last compiled.
 *
 * @param text empty for a file that an annotation processor wrote
 * @param errors why its text does not compile, if so
 */
record CompiledFile(Path path, Optional<SourceText> text, List<ClassFacts> classes, List<CellError> errors) {
    boolean isGenerated() {
        return text.isEmpty();
    }

    boolean isBroken() {
        return !errors.isEmpty();
    }
}
