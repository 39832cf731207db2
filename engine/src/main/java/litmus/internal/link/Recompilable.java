package litmus.internal.link;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import litmus.internal.source.JavaText;

/** Some of the user's code that can be compiled again with changes, into classes that stand in for its usual ones. */
public interface Recompilable extends Closeable {
    /**
     * One definition or one file, as javac is given it.
     *
     * @param name a definition's own, or the qualified name of the class that a file is named for
     */
    record Piece(JavaText text, String name, boolean isFile) {}

    /** Looks at the attributed trees of a piece. */
    interface Reader {
        /** {@code origin} maps an offset in the compilation unit to one in the user's text. */
        void read(Piece piece, JavacTask task, List<TreePath> declarations, IntUnaryOperator origin);
    }

    /** An error of javac's, at an offset in the user's text. */
    record Rejection(Piece piece, int offset, String message) {}

    /** The pass is of no use if anything was rejected. */
    record Result(ClassPass pass, List<Rejection> rejections) {}

    List<Piece> pieces();

    void read(List<Piece> chosen, Reader reader) throws IOException;

    /** Takes the text that each piece is to have. It must declare the same classes and members. */
    Result compile(Map<Piece, JavaText> changed) throws IOException;

    @Override
    default void close() throws IOException {}
}
