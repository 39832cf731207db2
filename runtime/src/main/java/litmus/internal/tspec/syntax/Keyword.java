package litmus.internal.tspec.syntax;

import java.util.Optional;

/** The directives, and what follows each. */
public enum Keyword {
    TEST(":test", Form.NAME),
    COMMAND(":command", Form.NAME),
    EXECUTABLE(":blob executable", Form.BLOB),
    ARGS(":blob args", Form.BLOB),
    STDIN(":blob stdin", Form.BLOB),
    STDOUT(":blob stdout", Form.BLOB),
    STDERR(":blob stderr", Form.BLOB),
    STDOUT_CONTAINS(":blob stdout_contains", Form.BLOB),
    STDERR_CONTAINS(":blob stderr_contains", Form.BLOB),
    RETURN(":int return", Form.NUMBER),
    TIMEOUT(":int timeout", Form.NUMBER),
    FILE_CONTAINS(":file_contains", Form.PATH_AND_BLOB),
    FILE_EQUALS(":file_equals", Form.PATH_AND_BLOB),
    FILE_EXISTS(":file_exists", Form.PATH),
    FILE_MISSING(":file_missing", Form.PATH),
    /** A shorthand command. Its argument is the script, and its payload the lines below. */
    SHELL("$", Form.SHORTHAND);

    /** The shape of a directive. */
    public enum Form {
        NAME("NAME"),
        NUMBER("NUMBER"),
        BLOB("COUNT"),
        PATH("PATHLEN PATH"),
        PATH_AND_BLOB("PATHLEN PATH COUNT"),
        SHORTHAND("COMMAND");

        private final String operands;

        Form(String operands) {
            this.operands = operands;
        }
    }

    private final String word;
    private final Form form;

    Keyword(String word, Form form) {
        this.word = word;
        this.form = form;
    }

    /** The longest keyword that the line starts with, whatever follows it. */
    static Optional<Keyword> starting(String line) {
        Keyword longest = null;
        for (Keyword keyword : values()) {
            if (line.startsWith(keyword.word) && (longest == null || keyword.word.length() > longest.word.length())) {
                longest = keyword;
            }
        }
        return Optional.ofNullable(longest);
    }

    public String word() {
        return word;
    }

    public Form form() {
        return form;
    }

    String usage() {
        return word + " " + form.operands;
    }

    public boolean checksFile() {
        return form == Form.PATH || form == Form.PATH_AND_BLOB;
    }

    public boolean checksStdout() {
        return this == STDOUT || this == STDOUT_CONTAINS;
    }

    public boolean checksStream() {
        return checksStdout() || this == STDERR || this == STDERR_CONTAINS;
    }

    /** Whether its payload is the whole of a stream or a file. */
    public boolean isExact() {
        return this == STDOUT || this == STDERR || this == FILE_EQUALS;
    }

    public boolean isSearch() {
        return this == STDOUT_CONTAINS || this == STDERR_CONTAINS || this == FILE_CONTAINS;
    }
}
