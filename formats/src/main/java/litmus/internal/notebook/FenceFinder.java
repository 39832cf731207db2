package litmus.internal.notebook;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Finds the fences of a Markdown text that are cells or their output, in lists and quotes too. */
final class FenceFinder {
    private static final Pattern REGION = Pattern.compile("<!--\\s*#(end)?(?:region|markdown|md|raw)\\b.*-->\\s*");
    private static final Pattern SWALLOWED =
            Pattern.compile("(?im)^\\s*(```|~~~)+\\s*(java\\b|output\\b|tspec\\b|\\{code-cell)");

    private static final Pattern HIDDEN_CELL = Pattern.compile("(?i)\\s*<!--[ \\t]*java[ \\t]*\n");
    private static final Pattern COLON_FENCE = Pattern.compile("\\s*:::+\\s*\\{code-cell");
    private static final Pattern MYST_OPTIONS = Pattern.compile("(?:---\n(?:.*\n)*?---\n|(?::[\\w-]+:.*\n)++)\n?");

    private final Path file;
    private final boolean runsShell;
    private final List<Fence> fences = new ArrayList<>();
    /** The line that opened the Jupytext region we are in, whose fences are prose, or 0. */
    private int regionLine;

    /** What the last fence was marked as, if it was a cell or an output. */
    private @Nullable FenceInfo previous;

    private FenceFinder(Path file, boolean runsShell) {
        this.runsShell = runsShell;
        this.file = file;
    }

    /**
     * Finds the cells. Shell fences count only if {@code runsShell}; in ordinary Markdown they are commands for the
     * reader to type.
     */
    static List<Fence> find(Path file, String markdown, boolean runsShell) throws UnreadableFile {
        Node document = Parser.builder()
                .includeSourceSpans(IncludeSourceSpans.BLOCKS)
                .inlineParserFactory(context -> (lines, node) -> {})
                .build()
                .parse(markdown);
        List<String> lines = markdown.lines().toList();
        FenceFinder finder = new FenceFinder(file, runsShell);
        for (Node node = document; node != null; node = following(node)) {
            if (node instanceof FencedCodeBlock fence) {
                finder.visit(fence);
            } else if (node instanceof HtmlBlock html) {
                finder.visit(html);
            } else if (node instanceof Paragraph paragraph) {
                finder.refuseColonFence(paragraph, lines);
            }
        }
        if (finder.regionLine > 0) {
            throw new UnreadableFile(
                    file, finder.regionLine, "this region is never closed. End it as in <!-- #endregion -->.");
        }
        // In a MyST notebook, a fence that is only marked java is an illustration.
        if (finder.fences.stream().anyMatch(fence -> fence.info().isMyst())) {
            List<Fence> all = List.copyOf(finder.fences);
            finder.fences.clear();
            boolean isKept = false;
            for (Fence fence : all) {
                FenceInfo info = fence.info();
                isKept = info.isOutput() ? isKept : info.isMyst() || info.isTspec() || info.equals(FenceInfo.HIDDEN);
                if (isKept) {
                    finder.fences.add(fence);
                }
            }
        }
        return finder.fences;
    }

    /** The next node in document order. It avoids recursion, because quotes can nest without limit. */
    private static @Nullable Node following(Node node) {
        Node next = node.getFirstChild();
        for (Node up = node; next == null && up != null; up = up.getParent()) {
            next = up.getNext();
        }
        return next;
    }

    private void visit(HtmlBlock html) throws UnreadableFile {
        Matcher region = REGION.matcher(html.getLiteral());
        if (region.matches()) {
            regionLine = region.group(1) == null ? lineOf(html) + 1 : 0;
        } else if (regionLine == 0 && HIDDEN_CELL.matcher(html.getLiteral()).lookingAt()) {
            addHiddenCell(html);
        } else if (regionLine == 0 && !html.getLiteral().stripLeading().matches("(?is)<(!--|pre\\b).*")) {
            refuseSwallowedCell(
                    html,
                    html.getLiteral(),
                    "this fence is taken as part of the HTML above it. Put a blank line before it.");
        }
    }

    private void addHiddenCell(HtmlBlock comment) throws UnreadableFile {
        List<String> lines = comment.getLiteral().lines().toList();
        int closing = lineOf(comment) + lines.size() - 1;
        if (!lines.get(lines.size() - 1).strip().equals("-->")) {
            throw new UnreadableFile(
                    file,
                    lineOf(comment) + 1,
                    "this comment of Java must end at a line of -->, and hold no --> before it.");
        }
        String body = lines.subList(1, lines.size() - 1).stream()
                .map(line -> line + "\n")
                .collect(Collectors.joining());
        previous = FenceInfo.HIDDEN;
        fences.add(new Fence(FenceInfo.HIDDEN, lineOf(comment), closing, 0, body));
    }

    /** After a fence that is no Java cell, such as one of shell commands, an output is prose. */
    private boolean isOutputOfCell(FenceInfo info, int line) throws UnreadableFile {
        if (!info.isOutput() || !info.isActive() || regionLine > 0 || previous == null || previous.isTspec()) {
            return false;
        }
        if (previous.isOutput() || previous.isCompileOnly()) {
            throw new UnreadableFile(
                    file,
                    line,
                    "nothing would check this output, as the Java above it "
                            + (previous.isOutput() ? "has one already" : "is not run") + ". Mark the fence text.");
        }
        return true;
    }

    private void visit(FencedCodeBlock block) throws UnreadableFile {
        FenceInfo info = FenceInfo.of(Objects.requireNonNullElse(block.getInfo(), ""));
        boolean isCell = regionLine == 0 && (info.isCell() || (runsShell && info.isShell() && info.isActive()));
        int opening = lineOf(block);
        isCell |= isOutputOfCell(info, opening + 1);
        previous = isCell ? info : null;
        String body = block.getLiteral();
        String marks = block.getFenceCharacter().repeat(block.getOpeningFenceLength());
        // A fence that lacks its end runs on to the end of the next one, and would hide that cell.
        boolean swallows = Pattern.compile("(?im)^ {0,3}" + marks + "+ *(java\\b|tspec\\b|\\{code-cell)")
                .matcher(body)
                .find();
        if (swallows || (isCell && block.getClosingFenceLength() == null)) {
            throw new UnreadableFile(
                    file, opening + 1, "this fence is never closed. End it with a line of " + marks + ".");
        }
        if (isCell) {
            Matcher myst = MYST_OPTIONS.matcher(body);
            String options = info.isMyst() && myst.lookingAt() ? myst.group() : "";
            fences.add(new Fence(
                    options.isEmpty() ? info : new FenceInfo(info.language(), info.options() + "\n" + options),
                    opening,
                    opening + (int) body.lines().count() + 1,
                    (int) options.lines().count(),
                    body.substring(options.length())));
        }
    }

    /** Rejects a {@code :::} code cell. Jupytext does not read it as a cell, so its tests would never run. */
    private void refuseColonFence(Paragraph paragraph, List<String> lines) throws UnreadableFile {
        for (SourceSpan span : paragraph.getSourceSpans()) {
            if (regionLine == 0
                    && COLON_FENCE.matcher(lines.get(span.getLineIndex())).lookingAt()) {
                throw new UnreadableFile(
                        file, span.getLineIndex() + 1, "a code cell needs a fence of backticks, not colons.");
            }
        }
    }

    private void refuseSwallowedCell(Node node, String text, String advice) throws UnreadableFile {
        Matcher fence = SWALLOWED.matcher(text);
        FenceInfo info = FenceInfo.of(
                fence.find()
                        ? text.substring(fence.start(2)).lines().findFirst().orElseThrow()
                        : "");
        if (info.isCell() || (info.isOutput() && previous != null)) {
            throw new UnreadableFile(
                    file, lineOf(node) + text.substring(0, fence.end()).lines().count(), advice);
        }
    }

    private static int lineOf(Node node) {
        return node.getSourceSpans().get(0).getLineIndex();
    }
}
