package litmus.internal.project.maven;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The settings with which one goal of a plugin runs in a module. An empty text stands for one that is not given. */
record PluginSettings(MavenSession session, MavenProject project, Xpp3Dom configuration) {
    static final String COMPILER = "maven-compiler-plugin";
    private static final Pattern PROPERTY = Pattern.compile("[$@]\\{([^}]+)}");

    static PluginSettings ofCompiler(MavenSession session, MavenProject project, boolean isTest) {
        return of(session, project, COMPILER, isTest ? "testCompile" : "compile");
    }

    /** Of several executions, the one that Maven binds by default counts, unless it is turned off. */
    static PluginSettings of(MavenSession session, MavenProject project, String artifactId, String goal) {
        Plugin plugin = project.getPlugin("org.apache.maven.plugins:" + artifactId);
        Object configuration = plugin == null
                ? null
                : plugin.getExecutions().stream()
                        .filter(each -> each.getGoals().contains(goal) && !"none".equals(each.getPhase()))
                        .min(Comparator.comparing(each -> !each.getId().startsWith("default-")))
                        .map(PluginExecution::getConfiguration)
                        .orElse(plugin.getConfiguration());
        return new PluginSettings(
                session, project, configuration == null ? new Xpp3Dom("configuration") : (Xpp3Dom) configuration);
    }

    /** A setting, or else the property that gives its default. */
    String text(String name, String property) {
        String given = text(configuration.getChild(name));
        return given.isEmpty() ? expand(property(property)) : given;
    }

    List<String> list(String name) {
        Xpp3Dom element = configuration.getChild(name);
        Stream<String> items = element != null && element.getChildCount() == 0
                ? Stream.of(text(element).split("\\s*,\\s*"))
                : children(configuration, name).map(this::text);
        return items.filter(item -> !item.isEmpty()).toList();
    }

    Map<String, String> map(String name) {
        Map<String, String> entries = new LinkedHashMap<>();
        children(configuration, name).forEach(entry -> entries.put(entry.getName(), text(entry)));
        return entries;
    }

    /** The compiler's {@code annotationProcessorPaths}. */
    List<Dependency> processors() {
        return children(configuration, "annotationProcessorPaths")
                .map(path -> {
                    Dependency processor = new Dependency();
                    processor.setGroupId(text(path.getChild("groupId")));
                    processor.setArtifactId(text(path.getChild("artifactId")));
                    processor.setVersion(text(path.getChild("version")));
                    processor.setClassifier(text(path.getChild("classifier")));
                    return processor;
                })
                .toList();
    }

    private static Stream<Xpp3Dom> children(Xpp3Dom parent, String name) {
        return Stream.ofNullable(parent.getChild(name)).flatMap(element -> Stream.of(element.getChildren()));
    }

    private String text(@Nullable Xpp3Dom element) {
        return element == null || element.getValue() == null
                ? ""
                : expand(element.getValue()).strip();
    }

    /** Maven has put in the properties of the POM, but not those that plugins have set since. */
    private String expand(String text) {
        return PROPERTY.matcher(text).replaceAll(found -> Matcher.quoteReplacement(property(found.group(1))));
    }

    private String property(String name) {
        return session.getUserProperties()
                .getProperty(name, project.getProperties().getProperty(name, ""));
    }
}
