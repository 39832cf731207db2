package litmus.internal.display;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import litmus.display.Display;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DisplayTest {
    private record Published(String id, Map<String, String> data, boolean isUpdate) {}

    private interface Shape {}

    private record Circle(int radius) implements Shape {}

    private record Square(int side) implements Shape {}

    private final List<Published> published = new ArrayList<>();

    @BeforeEach
    void listen() {
        Displays.publishTo((id, data, isUpdate) -> published.add(new Published(id, data, isUpdate)));
    }

    @Test
    void anUpdateCarriesTheIdOfItsDisplay() {
        String id = Display.display("<b>1</b>", "text/html");
        Display.updateDisplay(id, "*2*", "Text/Markdown");

        assertThat(published)
                .containsExactly(
                        new Published(id, Map.of("text/html", "<b>1</b>", "text/plain", "<b>1</b>"), false),
                        new Published(id, Map.of("text/markdown", "*2*", "text/plain", "*2*"), true));
        assertThat(Display.display("other")).isNotEqualTo(id);
    }

    @Test
    void resultsShowStringsBareAndArraysByContent() {
        assertThat(Displays.renderResult("a\"b")).containsExactly(entry("text/plain", "a\"b"));
        assertThat(Displays.renderResult(new int[] {3, 1})).containsExactly(entry("text/plain", "[3, 1]"));
        assertThat(Displays.renderResult(new char[][] {{'a'}, {}})).containsEntry("text/plain", "[[a], []]");
        assertThat(Displays.renderResult(Display.render("<svg/>", "image/svg+xml")))
                .containsEntry("image/svg+xml", "<svg/>");
    }

    @Test
    void aLongResultIsCutBetweenCharacters() {
        assertThat(Displays.renderResult("x" + "😀".repeat(6000)).get("text/plain"))
                .endsWith("😀… (2002 more characters)");
    }

    @Test
    void theMostSpecificRendererWinsAndANewOneReplacesTheOld() {
        Display.registerRenderer(Circle.class, "text/html", circle -> "old");
        Display.registerRenderer(Circle.class, "text/html", circle -> "<i>" + circle.radius() + "</i>");
        Display.registerRenderer(Shape.class, "text/html", shape -> "some shape");

        assertThat(Displays.renderResult(new Circle(2)))
                .containsOnly(entry("text/html", "<i>2</i>"), entry("text/plain", "Circle[radius=2]"));
        assertThat(Displays.renderResult(new Square(2))).containsEntry("text/html", "some shape");
        assertThat(Display.render(new Circle(2), "text/plain").data()).containsOnlyKeys("text/plain");
    }

    @Test
    void anImageIsShownAsPng() throws IOException {
        BufferedImage image = new BufferedImage(3, 2, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(1, 1, 0xff123456);

        Map<String, String> data = Displays.renderResult(image);

        BufferedImage read =
                ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(data.get("image/png"))));
        assertThat(read.getRGB(1, 1)).isEqualTo(0xff123456);
        assertThat(data).containsEntry("text/plain", "image, 3 x 2");
        assertThatThrownBy(() -> Display.display(image, "image/jpeg")).hasMessageContaining("try image/png");
    }

    @Test
    void aFileIsShownByItsContent(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("picture"), "<svg>é</svg>");

        assertThat(Display.render(file, "image/svg+xml").data()).containsEntry("image/svg+xml", "<svg>é</svg>");
        assertThat(Base64.getDecoder()
                        .decode(Display.render(file, "image/png").data().get("image/png")))
                .isEqualTo(Files.readAllBytes(file));
    }

    @Test
    void anImagesBytesAreNotRepeatedAsPlainText() {
        byte[] bytes = {1, 2, 3};
        for (Object content : List.of(bytes, new ByteArrayInputStream(bytes), "AQID")) {
            assertThat(Display.render(content, "image/png").data())
                    .containsOnly(entry("image/png", "AQID"), entry("text/plain", "[image/png]"));
        }
        assertThat(Displays.renderResult(bytes)).containsExactly(entry("text/plain", "[1, 2, 3]"));
    }

    @Test
    void aWrongTypeOrContentIsNamed() {
        assertThatThrownBy(() -> Display.display("x", "html")).hasMessageContaining("\"html\" is not a MIME type");
        assertThatThrownBy(() -> Display.display("cat.png", "image/png")).hasMessageContaining("a Path");
    }
}
