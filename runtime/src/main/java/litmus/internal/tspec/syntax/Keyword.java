package litmus.internal.tspec.syntax;

import java.util.Optional;

/** The directives, and what follows each. */
public enum Keyword {
    TEST(":test", DirectiveForm.NAME),
    COMMAND(":command", DirectiveForm.NAME),
    EXECUTABLE(":blob executable", DirectiveForm.BLOB),
    ARGS(":blob args", DirectiveForm.BLOB),
    STDIN(":blob stdin", DirectiveForm.BLOB),
    STDOUT(":blob stdout", DirectiveForm.BLOB),
    STDERR(":blob stderr", DirectiveForm.BLOB),
    STDOUT_CONTAINS(":blob stdout_contains", DirectiveForm.BLOB),
    STDERR_CONTAINS(":blob stderr_contains", DirectiveForm.BLOB),
    RETURN(":int return", DirectiveForm.NUMBER),
    TIMEOUT(":int timeout", DirectiveForm.NUMBER),
    FILE_CONTAINS(":file_contains", DirectiveForm.PATH_AND_BLOB),
    FILE_EQUALS(":file_equals", DirectiveForm.PATH_AND_BLOB),
    FILE_EXISTS(":file_exists", DirectiveForm.PATH),
    FILE_MISSING(":file_missing", DirectiveForm.PATH),
    /** A shorthand command. Its argument is the script, and its payload the lines below. */
    SHELL("$", DirectiveForm.SHORTHAND);

    /** The shape of a directive. */
    public enum DirectiveForm {
        NAME("NAME"),
        NUMBER("NUMBER"),
        BLOB("COUNT"),
        PATH("PATHLEN PATH"),
        PATH_AND_BLOB("PATHLEN PATH COUNT"),
        SHORTHAND("COMMAND");

        private final String operands;

        DirectiveForm(String operands) {
            this.operands = operands;
        }
    }

    private final String word;
    private final DirectiveForm form;

    Keyword(String word, DirectiveForm form) {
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

    public DirectiveForm form() {
        return form;
    }

    String usage() {
        return word + " " + form.operands;
    }

    public boolean checksFile() {
        return form == DirectiveForm.PATH || form == DirectiveForm.PATH_AND_BLOB;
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
