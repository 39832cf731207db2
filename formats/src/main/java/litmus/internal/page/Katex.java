package litmus.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Scriptable;

/** Typesets TeX with KaTeX, here and not in the reader's browser. Loading it takes half a second. */
final class Katex {
    private static final String FOLDER = "/META-INF/resources/webjars/katex/0.16.4/dist/";
    private static final Pattern FONT_FILES = Pattern.compile("src:url\\((fonts/[\\w-]+\\.woff2)\\)[^;}]*");
    /** KaTeX's own limit on macros misses some that never end. A page of formulas takes a tenth of this. */
    private static final int MOST_INSTRUCTIONS = 30_000_000;

    /**
     * The macros make KaTeX take what Jupyter's MathJax takes, which lets a command be defined again. They are shared, so
     * what one formula defines lasts for the page.
     */
    private static final String TYPESET = """
            (function () {
              var macros = {
                "\\\\newcommand": "\\\\providecommand",
                "\\\\renewcommand": "\\\\providecommand",
                "\\\\DeclareMathOperator": "\\\\providecommand{#1}{\\\\operatorname{#2}}",
                "\\\\mbox": "\\\\text",
                "\\\\label": "\\\\@firstoftwo{}{#1}",
                "\\\\require": "\\\\@firstoftwo{}{#1}"
              };
              return function (tex, isDisplay) {
                return katex.renderToString(tex, {displayMode: isDisplay, macros: macros, globalGroup: true, strict: "ignore", maxSize: 100});
              };
            })()""";

    private static final String STYLE = """
            .katex { font-size: 1.15em; }
            .katex-display { overflow: auto hidden; padding: 0.2em 0; }
            """;

    private final ContextFactory contexts = new ContextFactory() {
        @Override
        protected Context makeContext() {
            Context context = super.makeContext();
            context.setInterpretedMode(true);
            context.setMaximumInterpreterStackDepth(2_000);
            context.setInstructionObserverThreshold(MOST_INSTRUCTIONS);
            return context;
        }

        @Override
        protected void observeInstructionCount(Context context, int count) {
            throw Context.reportRuntimeError("it takes too long");
        }
    };

    private final Function typeset = contexts.call(context -> {
        Scriptable scope = context.initSafeStandardObjects();
        context.evaluateString(scope, new String(resource("katex.min.js"), UTF_8), "katex", 1, null);
        return (Function) context.evaluateString(scope, TYPESET, "typeset", 1, null);
    });

    /** HTML without links or pictures. It is empty if KaTeX cannot read the formula. */
    Optional<String> typeset(String formula, boolean standsAlone) {
        String tex = withKnownEnvironments(formula);
        // KaTeX allows these only in display mode.
        boolean isDisplay = standsAlone
                || Pattern.compile("\\\\begin\\{(equation|align|alignat|gather)\\*}|\\\\tag\\b")
                        .matcher(tex)
                        .find();
        try {
            Scriptable scope = typeset.getParentScope();
            return Optional.of(contexts.call(
                    context -> Context.toString(typeset.call(context, scope, scope, new Object[] {tex, isDisplay}))));
        } catch (RhinoException | StackOverflowError unreadable) {
            return Optional.empty();
        }
    }

    /** The rules that its HTML needs, with the fonts inside. */
    static String style() {
        return FONT_FILES
                        .matcher(new String(resource("katex.min.css"), UTF_8))
                        .replaceAll(font -> "src:url(data:font/woff2;base64,"
                                + Base64.getEncoder().encodeToString(resource(font.group(1))) + ")")
                + "\n" + STYLE;
    }

    /** Jupyter numbers no equation, and knows two environments that KaTeX does not. */
    private static String withKnownEnvironments(String tex) {
        return tex.replaceAll("\\\\(begin|end)\\{(equation|align|alignat|gather)}", "\\\\$1{$2*}")
                .replaceAll("\\\\(begin|end)\\{multline\\*?}", "\\\\$1{gather*}")
                .replaceAll("\\\\begin\\{eqnarray\\*?}", "\\\\begin{darray}{rcl}")
                .replaceAll("\\\\end\\{eqnarray\\*?}", "\\\\end{darray}");
    }

    private static byte[] resource(String name) {
        try (InputStream in = requireNonNull(Katex.class.getResourceAsStream(FOLDER + name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
