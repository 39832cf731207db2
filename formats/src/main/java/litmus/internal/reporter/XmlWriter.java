package litmus.internal.reporter;

import java.io.IOException;
import java.io.StringWriter;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import litmus.internal.report.Visible;

/** Indented XML through StAX, with the characters that XML forbids turned into visible escapes. */
public final class XmlWriter {
    /** Writes a document's elements. */
    public interface DocumentBody {
        void writeTo(XmlWriter xml) throws XMLStreamException;
    }

    private final XMLStreamWriter out;
    private int depth;

    private XmlWriter(XMLStreamWriter out) {
        this.out = out;
    }

    public static String document(DocumentBody content) throws IOException {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            out.writeStartDocument("UTF-8", "1.0");
            content.writeTo(new XmlWriter(out));
            out.writeEndDocument();
            out.close();
        } catch (XMLStreamException fault) {
            throw new IOException(fault);
        }
        return text + "\n";
    }

    /** Starts an element of elements. Here and below, attributes are names and values in turn. */
    public void open(String name, Object... attributes) throws XMLStreamException {
        indent();
        out.writeStartElement(name);
        writeAttributes(attributes);
        depth++;
    }

    public void close() throws XMLStreamException {
        depth--;
        indent();
        out.writeEndElement();
    }

    void empty(String name, Object... attributes) throws XMLStreamException {
        indent();
        out.writeEmptyElement(name);
        writeAttributes(attributes);
    }

    public void text(String name, String text, Object... attributes) throws XMLStreamException {
        indent();
        out.writeStartElement(name);
        writeAttributes(attributes);
        out.writeCharacters(String.join("\n", Visible.lines(text)) + (text.endsWith("\n") ? "\n" : ""));
        out.writeEndElement();
    }

    public void comment(String text) throws XMLStreamException {
        indent();
        out.writeComment(" " + text + " ");
    }

    private void writeAttributes(Object... attributes) throws XMLStreamException {
        for (int index = 0; index < attributes.length; index += 2) {
            out.writeAttribute(attributes[index].toString(), Visible.line(attributes[index + 1].toString()));
        }
    }

    private void indent() throws XMLStreamException {
        out.writeCharacters("\n" + "  ".repeat(depth));
    }
}
