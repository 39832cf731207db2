package litmus.internal.code;

import java.util.function.Function;

/** Connects {@code CHECK_CODE} to whoever has the source code: a session's host, or else a project's folders. */
public final class CodeSource {
    private static volatile Function<String, CodeFacts> reader = name -> ProjectCode.read(name);

    private CodeSource() {}

    public static void setReader(Function<String, CodeFacts> newReader) {
        reader = newReader;
    }

    /** Throws {@link litmus.internal.run.Misuse} if there is no such code, or if it cannot be read. */
    public static CodeFacts read(String name) {
        return reader.apply(name);
    }
}
