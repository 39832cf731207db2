package litmus.internal.project.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Chooses the plugins of a module that run. A project must open though it does not compile, or breaks a rule of style. */
final class BuildSteps {
    /** The plugins that judge or tidy sources, need compiled classes, or build what is not Java. */
    private static final Pattern NO_GENERATOR = Pattern.compile(
            "(.*-)?(enforcer|checkstyle|pmd|spotbugs|findbugs|spotless|format(ter)?|fmt|prettier|impsort|sortpom|tidy|rat"
                    + "|license|jacoco|cobertura|sniffer|forbiddenapis|modernizer|japicmp|revapi|toolchains|frontend"
                    + "|(git)?hooks?|kotlin|scala|gmavenplus|aspectj|bundle|bnd|jandex|enhance|proguard|javadoc)(-.*)?");

    /** The phases before the tests are compiled that need no classes. A goal that names none has its own default. */
    private static final Pattern EARLY_PHASE =
            Pattern.compile("validate|initialize|(generate|process)-(test-)?(re)?sources");

    private BuildSteps() {}

    static void keepOnlyGenerators(MavenProject project, boolean compilesMain) {
        for (Plugin plugin : project.getBuildPlugins()) {
            List<PluginExecution> kept = new ArrayList<>();
            for (PluginExecution execution : plugin.getExecutions()) {
                if (plugin.getArtifactId().equals(PluginSettings.COMPILER)) {
                    // It still runs, for Maven to resolve the class path and offer the module to its siblings.
                    set(execution, "skip");
                    if (!compilesMain) {
                        set(execution, "skipMain");
                    }
                    kept.add(execution);
                } else if (!NO_GENERATOR.matcher(plugin.getArtifactId()).matches()
                        && (compilesMain
                                || execution.getPhase() == null
                                || EARLY_PHASE.matcher(execution.getPhase()).matches())) {
                    kept.add(execution);
                }
            }
            plugin.setExecutions(kept);
            plugin.flushExecutionMap();
        }
    }

    private static void set(PluginExecution execution, String flag) {
        Xpp3Dom option = new Xpp3Dom(flag);
        option.setValue("true");
        Xpp3Dom configuration = new Xpp3Dom("configuration");
        configuration.addChild(option);
        execution.setConfiguration(Xpp3Dom.mergeXpp3Dom(configuration, (Xpp3Dom) execution.getConfiguration()));
    }

    /** The files that the settings of its plugins name, such as a schema from which one generates classes. */
    static List<String> filesNamedIn(MavenProject project) {
        return project.getBuildPlugins().stream()
                .flatMap(plugin -> plugin.getExecutions().stream())
                .flatMap(execution -> valuesIn((Xpp3Dom) execution.getConfiguration()))
                .map(value -> new File(value).isAbsolute() ? new File(value) : new File(project.getBasedir(), value))
                .filter(file -> file.isFile() && !file.getName().endsWith(".java"))
                .map(File::getPath)
                .toList();
    }

    private static Stream<String> valuesIn(@Nullable Xpp3Dom element) {
        return element == null
                ? Stream.empty()
                : Stream.concat(
                        Stream.ofNullable(element.getValue()),
                        Stream.of(element.getChildren()).flatMap(BuildSteps::valuesIn));
    }
}
