package litmus.internal.tspec.syntax;

/** How a spec was saved. One whose every line ends in CRLF means what it would with LF, its counts included. */
public enum LineEnds {
    LF("\n"),
    CRLF("\r\n");

    private final String octets;

    LineEnds(String octets) {
        this.octets = octets;
    }

    static LineEnds of(Bytes saved) {
        String text = saved.octets();
        int newline = text.indexOf('\n');
        LineEnds found = newline < 0 ? LF : CRLF;
        for (; newline >= 0; newline = text.indexOf('\n', newline + 1)) {
            if (!text.startsWith("\r", newline - 1)) {
                return LF;
            }
        }
        return found;
    }

    Bytes toLf(Bytes saved) {
        return new Bytes(saved.octets().replace(octets, LF.octets));
    }

    Bytes fromLf(Bytes source) {
        return new Bytes(source.octets().replace(LF.octets, octets));
    }
}
