package litmus.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.safety.Cleaner;
import org.jsoup.safety.Safelist;

/** Removes anything that could run from a notebook's HTML, and embeds its pictures as data URLs. */
final class SafeHtml {
    private static final Map<String, String> PICTURES = Map.of(
            "png",
            "image/png",
            "jpg",
            "image/jpeg",
            "jpeg",
            "image/jpeg",
            "gif",
            "image/gif",
            "svg",
            "image/svg+xml",
            "webp",
            "image/webp");
    private static final Safelist ALLOWED = Safelist.relaxed()
            .addTags(
                    "details",
                    "summary",
                    "hr",
                    "del",
                    "ins",
                    "s",
                    "kbd",
                    "samp",
                    "var",
                    "mark",
                    "figure",
                    "figcaption",
                    "center")
            .addAttributes(":all", "style", "class", "title", "align")
            .addAttributes("details", "open")
            .removeProtocols("img", "src", "http", "https")
            .addProtocols("img", "src", "data")
            .addProtocols("a", "href", "#")
            .preserveRelativeLinks(true);

    private final Path folder;

    SafeHtml(Path folder) {
        this.folder = folder;
    }

    /** The attachments are those of a Markdown cell, by name. */
    String clean(String html, JsonNode attachments) {
        // The cleaner judges a relative link by resolving it, so it needs some base.
        Document dirty = Jsoup.parseBodyFragment(html, "https://localhost/");
        for (Element image : dirty.select("img")) {
            String source = image.attr("src");
            Optional<String> data = source.startsWith("data:image/") ? Optional.of(source) : embed(source, attachments);
            if (data.isPresent()) {
                image.attr("src", data.get());
            } else {
                image.replaceWith(new Element("a")
                        .attr("href", source)
                        .text(image.attr("alt").isBlank() ? source : image.attr("alt")));
            }
        }
        for (Element drawing : dirty.select("svg:not(svg svg)")) {
            String source = drawing.attr("xmlns", "http://www.w3.org/2000/svg").outerHtml();
            drawing.replaceWith(new Element("img").attr("src", dataUrl("image/svg+xml", source)));
        }
        Document clean = new Cleaner(ALLOWED).clean(dirty);
        clean.outputSettings().prettyPrint(false);
        clean.select("code.language-java").forEach(code -> code.html(Highlighter.highlight(code.wholeText())));
        return clean.body().html();
    }

    /** The first picture of a MIME bundle. Script in an SVG does not run when it is the source of an image. */
    static Optional<String> picture(JsonNode bundle) {
        return PICTURES.values().stream()
                .sorted(Comparator.reverseOrder())
                .filter(bundle::has)
                .findFirst()
                .map(type -> dataUrl(type, Ipynb.text(bundle.path(type))));
    }

    private static String dataUrl(String type, String saved) {
        boolean isMarkup = saved.stripLeading().startsWith("<");
        String base64 = isMarkup
                ? Base64.getEncoder().encodeToString(saved.getBytes(UTF_8))
                : saved.replaceAll("[^A-Za-z0-9+/=]", "");
        return "data:" + type + ";base64," + base64;
    }

    private Optional<String> embed(String source, JsonNode attachments) {
        try {
            String name = URLDecoder.decode(source.replace("+", "%2B"), UTF_8);
            if (name.startsWith("attachment:")) {
                return picture(attachments.path(name.substring("attachment:".length())));
            }
            Path file = folder.resolve(name);
            String type = PICTURES.get(Format.extension(file));
            return type == null || !Files.isRegularFile(file)
                    ? Optional.empty()
                    : Optional.of(dataUrl(type, Base64.getEncoder().encodeToString(TextFile.bytes(file))));
        } catch (IllegalArgumentException | UnreadableFile notAPicture) {
            return Optional.empty();
        }
    }
}
