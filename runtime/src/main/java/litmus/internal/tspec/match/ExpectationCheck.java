package litmus.internal.tspec.match;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import litmus.internal.process.ByteSink;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.Escapes;
import litmus.internal.tspec.syntax.Keyword;
import org.jspecify.annotations.Nullable;

/** One expectation of a stream or a file, and what was found. */
public final class ExpectationCheck implements ByteSink {
    /** What a path leads to. A stream counts as a file. */
    public enum Found {
        FILE,
        OTHER,
        BROKEN_LINK,
        NOTHING
    }

    private final Directive directive;
    private final StreamExcerpt excerpt;
    private final @Nullable ByteSearch search;
    private Found found = Found.FILE;

    /** For a stream, whose excerpt its other checks share and the caller feeds. */
    public ExpectationCheck(Directive directive, StreamExcerpt excerpt) {
        this.directive = directive;
        this.excerpt = excerpt;
        this.search = directive.keyword().isSearch() ? new ByteSearch(directive.payload()) : null;
    }

    public static ExpectationCheck ofFile(Directive directive, Path folder, long keptBytes)
            throws IOException, InterruptedException {
        ExpectationCheck check = new ExpectationCheck(
                directive, new StreamExcerpt(directive.payload().length() + keptBytes));
        Path file = folder.resolve(directive.argument().text());
        if (!Files.exists(file)) {
            check.found = Files.exists(file, LinkOption.NOFOLLOW_LINKS) ? Found.BROKEN_LINK : Found.NOTHING;
        } else if (!Files.isRegularFile(file)) {
            check.found = Found.OTHER;
        } else if (directive.keyword().form() == Keyword.DirectiveForm.PATH_AND_BLOB) {
            check.read(file);
        }
        return check;
    }

    @Override
    public void accept(byte[] buffer, int length) {
        if (search != null) {
            search.accept(buffer, length);
        }
    }

    public Directive directive() {
        return directive;
    }

    public StreamExcerpt excerpt() {
        return excerpt;
    }

    public Found found() {
        return found;
    }

    public boolean passed() {
        return switch (directive.keyword()) {
            case FILE_EXISTS -> found != Found.NOTHING;
            case FILE_MISSING -> found == Found.NOTHING;
            default -> found == Found.FILE && (search != null ? search.found() : excerpt.is(directive.payload()));
        };
    }

    /** {@code stdout}, {@code stderr} or the path. */
    public String subject() {
        if (directive.keyword().checksFile()) {
            return directive.argument().text();
        }
        return directive.keyword().checksStdout() ? "stdout" : "stderr";
    }

    public String name() {
        return subject()
                + switch (directive.keyword()) {
                    case FILE_EXISTS -> " exists";
                    case FILE_MISSING -> " is missing";
                    default -> (search != null ? " contains " : " is ") + Escapes.quote(directive.payload());
                };
    }

    /** Reads only what the file holds now, as a background process may be adding to it. */
    private void read(Path file) throws IOException, InterruptedException {
        byte[] buffer = new byte[1 << 16];
        long size = Files.size(file);
        try (InputStream in = Files.newInputStream(file)) {
            int length;
            while (excerpt.total() <= Math.max(size, buffer.length) && (length = in.read(buffer)) >= 0) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                excerpt.accept(buffer, length);
                accept(buffer, length);
            }
        }
    }
}
