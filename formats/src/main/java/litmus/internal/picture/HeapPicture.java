package litmus.internal.picture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.display.DisplayData;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.html.Html;
import litmus.internal.picture.SvgWriter.Svg;

/** What {@code %draw} shows. */
public final class HeapPicture {
    /** A picture that is too wide shrinks to this many percent at most, and then scrolls. */
    private static final int SMALLEST_SCALE = 75;

    private HeapPicture() {}

    /** By MIME type. JupyterLab shows no SVG in a notebook that is not trusted, but does show the HTML. */
    public static Map<String, String> of(HeapSnapshot heap) {
        String text = HeapText.ofVariables(heap);
        Scene scene = Scene.of(List.of(heap), false).get(0);
        Map<String, String> data = new LinkedHashMap<>();
        data.put(DisplayData.PLAIN, text);
        data.put(
                "image/svg+xml",
                SvgWriter.draw(scene, Optional.empty(), scene.bounds(), text).markup());
        data.put("text/html", html(SvgWriter.draw(scene, Optional.empty(), scene.bounds(), ""), text));
        return data;
    }

    static String html(Svg svg, String text) {
        return new Html()
                .open("div class=\"litmus-picture\"", "overflow-x:auto")
                .raw("<img width=\"" + svg.width() + "\" height=\"" + svg.height() + "\" alt=\"" + Html.escape(text)
                        + "\" style=\"margin:0;height:auto;max-width:100%;min-width:"
                        + svg.width() * SMALLEST_SCALE / 100 + "px\" src=\"data:image/svg+xml;base64,"
                        + Base64.getEncoder().encodeToString(svg.markup().getBytes(UTF_8)) + "\">")
                .finish();
    }
}
