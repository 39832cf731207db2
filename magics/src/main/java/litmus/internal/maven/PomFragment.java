package litmus.internal.maven;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Makes a whole POM of the parts that people paste: a project, its sections, or bare dependencies and repositories. */
public final class PomFragment {
    private static final Map<String, String> SECTION_OF =
            Map.of("dependency", "dependencies", "repository", "repositories");

    private final Document document;
    private final Element project;

    private PomFragment(Document document) {
        this.document = document;
        project = document.createElement("project");
        document.appendChild(project);
    }

    /** A {@link SAXException} that has a position counts the lines of {@code xml}. */
    public static void write(String xml, Path pom) throws IOException, SAXException {
        try (OutputStream out = Files.newOutputStream(pom)) {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            String rooted = "<project>" + xml.replaceFirst("<\\?xml[^>\\n]*>", "") + "</project>";

            PomFragment result = new PomFragment(parser.newDocument());
            result.add(parser.parse(new InputSource(new StringReader(rooted))).getDocumentElement());
            result.fillIn("modelVersion", "4.0.0");
            result.fillIn("groupId", "litmus");
            result.fillIn("artifactId", "notebook");
            result.fillIn("version", "0");
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(result.document), new StreamResult(out));
        } catch (ParserConfigurationException | TransformerException e) {
            throw new IOException(e);
        }
    }

    private void add(Element part) {
        String name = part.getTagName();
        if (name.equals("project") || SECTION_OF.containsValue(name)) {
            for (Node child = part.getFirstChild(); child != null; child = child.getNextSibling()) {
                if (child instanceof Element element) {
                    add(element);
                }
            }
        } else {
            String section = SECTION_OF.get(name);
            (section == null ? project : section(section)).appendChild(document.importNode(part, true));
        }
    }

    private void fillIn(String name, String text) {
        Node field = section(name);
        if (!field.hasChildNodes()) {
            field.setTextContent(text);
        }
    }

    private Node section(String name) {
        for (Node child = project.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child.getNodeName().equals(name)) {
                return child;
            }
        }
        return project.appendChild(document.createElement(name));
    }
}
