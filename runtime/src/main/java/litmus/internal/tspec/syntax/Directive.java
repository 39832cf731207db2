package litmus.internal.tspec.syntax;

/**
 * One directive, or one shorthand command with the lines below it.
 *
 * @param argument the name, number, path or script
 */
public record Directive(Keyword keyword, Bytes argument, Bytes payload, DirectiveSpan span) {
    /**
     * Where a directive stands, in byte offsets.
     *
     * @param line lines before it in the spec
     * @param end just past the newline that ends it
     */
    public record DirectiveSpan(int line, int start, int payloadStart, int end) {}

    public int number() {
        return Integer.parseInt(argument.octets());
    }

    public Directive with(Keyword keyword, Bytes payload) {
        return new Directive(keyword, argument, payload, span);
    }

    /** The directive as it is written, with right counts and a last newline. */
    public Bytes print() {
        String path = argument.length() + " " + argument.octets();
        String blob = payload.length() + "\n" + payload.octets() + "\n";
        String operands = switch (keyword.form()) {
            case NAME, NUMBER -> argument.octets() + "\n";
            case BLOB -> blob;
            case PATH -> path + "\n";
            case PATH_AND_BLOB -> path + " " + blob;
            case SHORTHAND -> argument.octets().replace("\n", "\n> ") + "\n" + payload.octets();
        };
        return new Bytes(keyword.word() + " " + operands);
    }
}
