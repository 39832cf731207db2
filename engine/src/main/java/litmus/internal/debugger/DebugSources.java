package litmus.internal.debugger;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.debug.DebugRequest;
import litmus.internal.session.DebugSession;
import litmus.internal.source.SourceTexts;

/** The sources that can be stopped in. It turns the worker's names for them into the front end's paths, and back. */
final class DebugSources {
    private static final Pattern CONDITION = Pattern.compile("//\\s*break if\\b(.*)");
    private static final Pattern COMMENT = Pattern.compile("^\\s*(/\\*|\\*).*|//[^\"]*$|//\\s*break if\\b.*");
    /** A line that may have no code of its own: a blank one, a header, a label or an annotation. */
    private static final Pattern LEADS_ON = Pattern.compile("|.*(\\{|:|->)|@.*[^;}]|%%.*");

    private final SourceTexts texts;
    private final UnaryOperator<String> pathOfCell;
    private final Map<String, String> pathsByText = new ConcurrentHashMap<>();
    private volatile Map<String, String> project = Map.of();

    DebugSources(SourceTexts texts, UnaryOperator<String> pathOfCell) {
        this.texts = texts;
        this.pathOfCell = pathOfCell;
    }

    void setProject(Map<String, String> byName) {
        project = byName;
    }

    String pathOf(String name) {
        return texts.named(name)
                .filter(SourceTexts.Text::isCell)
                .map(cell -> pathsByText.computeIfAbsent(cell.text(), pathOfCell))
                .orElse(name);
    }

    Optional<String> text(String path) {
        return namesOf(path).findFirst().map(this::textOf);
    }

    List<String> files() {
        return Stream.concat(
                        project.keySet().stream(),
                        texts.all().stream().filter(text -> !text.isCell()).map(SourceTexts.Text::name))
                .sorted()
                .toList();
    }

    /** A cell that has run more than once is several sources. One that has not run is none. */
    Stream<DebugRequest.Breakpoint> resolve(String path, List<DebugSession.LineBreak> breakpoints) {
        return namesOf(path).flatMap(name -> {
            List<String> lines = textOf(name).lines().toList();
            return breakpoints.stream()
                    .filter(each -> each.line() >= 1 && each.line() <= lines.size())
                    .map(each -> new DebugRequest.Breakpoint(
                            name,
                            each.line(),
                            reach(lines, each.line()),
                            each.condition().isBlank() ? conditionOn(lines.get(each.line() - 1)) : each.condition()));
        });
    }

    private static int reach(List<String> lines, int line) {
        int last = line;
        while (last < lines.size()
                && LEADS_ON.matcher(COMMENT.matcher(lines.get(last - 1))
                                .replaceFirst("")
                                .strip())
                        .matches()) {
            last++;
        }
        return last;
    }

    private static String conditionOn(String line) {
        Matcher comment = CONDITION.matcher(line);
        return comment.find() ? comment.group(1).strip() : "";
    }

    private Stream<String> namesOf(String path) {
        return Stream.concat(project.keySet().stream(), texts.all().stream().map(SourceTexts.Text::name))
                .filter(name -> pathOf(name).equals(path));
    }

    private String textOf(String name) {
        String text = project.get(name);
        return text != null
                ? text
                : texts.named(name).map(SourceTexts.Text::text).orElse("");
    }
}
