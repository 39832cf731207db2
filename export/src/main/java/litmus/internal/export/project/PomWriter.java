package litmus.internal.export.project;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import litmus.internal.export.input.BuildFlags;
import litmus.internal.export.program.Program;
import litmus.internal.javac.Exports;
import litmus.internal.maven.Coordinates;
import litmus.internal.reporter.XmlWriter;
import litmus.session.SessionOptions;

/** Writes a project's pom.xml. */
final class PomWriter {

    private static final String WORK = "${project.build.directory}/work";

    private final Project project;
    private final XmlWriter xml;

    private PomWriter(Project project, XmlWriter xml) {
        this.project = project;
        this.xml = xml;
    }

    static String of(Project project) throws IOException {
        return XmlWriter.document(xml -> new PomWriter(project, xml).write());
    }

    private void write() throws XMLStreamException {
        xml.open("project", "xmlns", "http://maven.apache.org/POM/4.0.0");
        fields("modelVersion", "4.0.0", "groupId", project.groupId, "artifactId", project.artifactId);
        fields("version", "1.0-SNAPSHOT");
        xml.open("properties");
        fields("project.build.sourceEncoding", "UTF-8", "maven.compiler.release", Integer.toString(project.release()));
        fields("lib.directory", "${project.basedir}/lib");
        fields("argLine", argLine());
        xml.comment("Hidden tests. To run them too: mvn test -DexcludedGroups=");
        fields("excludedGroups", Program.HIDDEN);
        xml.close();
        repositories();
        managedDependencies();
        dependencies();
        xml.open("build");
        xml.open("plugins");
        resourcesPlugin();
        compilerPlugin();
        surefirePlugin();
        close(2);
        if (project.dependencies.hasProcessors) {
            processorsProfile();
        }
        xml.close();
    }

    private void processorsProfile() throws XMLStreamException {
        xml.comment("A newer javac runs the annotation processors on the class path only if it is asked to.");
        open("profiles", "profile");
        fields("id", "annotation-processors");
        list("activation", "jdk", List.of("[21,)"));
        list("properties", "maven.compiler.proc", List.of("full"));
        close(2);
    }

    private void repositories() throws XMLStreamException {
        if (project.dependencies.repositories.isEmpty()) {
            return;
        }
        xml.open("repositories");
        for (Map.Entry<String, String> each : project.dependencies.repositories.entrySet()) {
            xml.open("repository");
            fields("id", each.getKey(), "url", each.getValue());
            xml.close();
        }
        xml.close();
    }

    private void managedDependencies() throws XMLStreamException {
        open("dependencyManagement", "dependencies");
        dependency(Coordinates.parse("org.junit:junit-bom:pom:" + project.dependencies.junitVersion), "import");
        for (Coordinates each : project.dependencies.managed) {
            dependency(each, each.isPom() ? "import" : "");
        }
        close(2);
    }

    private void dependencies() throws XMLStreamException {
        xml.open("dependencies");
        for (Coordinates each : project.dependencies.fromMaven.values()) {
            dependency(
                    ProjectDependencies.isOfJUnit(each) ? Coordinates.parse(each.key()) : each,
                    project.dependencies.mainScope.contains(each.key()) ? "" : "test");
        }
        dependency(Coordinates.parse("org.junit.jupiter:junit-jupiter"), "test");
        dependency(Coordinates.parse("org.junit.platform:junit-platform-launcher"), "test");
        xml.comment("These are in lib, so the build needs no repository that has them.");
        for (String jar : project.dependencies.carried.keySet()) {
            xml.open("dependency");
            fields("groupId", "lib", "artifactId", jar, "version", "1", "scope", "system");
            fields("systemPath", "${lib.directory}/" + jar + ".jar");
            xml.close();
        }
        xml.close();
    }

    private void dependency(Coordinates name, String scope) throws XMLStreamException {
        xml.open("dependency");
        fields("groupId", name.group(), "artifactId", name.artifact(), "version", name.version());
        fields("type", name.type().equals("jar") ? "" : name.type(), "classifier", name.classifier(), "scope", scope);
        xml.close();
    }

    private void resourcesPlugin() throws XMLStreamException {
        plugin("maven-resources-plugin", "3.5.0");
        if (project.hasData()) {
            xml.comment("The tests run in target/work, among copies of the files that they read.");
            open("executions", "execution");
            fields("id", "test-data", "phase", "process-test-resources");
            list("goals", "goal", List.of("copy-resources"));
            xml.open("configuration");
            fields("outputDirectory", WORK, "overwrite", "true", "addDefaultExcludes", "false");
            open("resources", "resource");
            fields("directory", Project.DATA);
            close(5);
        }
        xml.close();
    }

    private void compilerPlugin() throws XMLStreamException {
        List<String> flags = BuildFlags.of(options()).withoutSecrets().compiler();
        plugin("maven-compiler-plugin", "3.16.0");
        xml.open("configuration");
        fields("parameters", "true");
        list("compilerArgs", "arg", flags);
        xml.close();
        open("executions", "execution");
        fields("id", "default-testCompile");
        xml.comment("Makes a failed check show its values. It needs the exports in .mvn/jvm.config.");
        xml.open("configuration");
        list(
                "compilerArgs",
                "arg",
                Stream.concat(flags.stream(), Stream.of("-Xplugin:Litmus")).toList());
        close(4);
    }

    private void surefirePlugin() throws XMLStreamException {
        plugin("maven-surefire-plugin", "3.6.1");
        xml.open("configuration");
        xml.comment("Each notebook had a JVM of its own.");
        fields("reuseForks", "false", "workingDirectory", WORK);
        if (project.hasCompileChecks()) {
            xml.open("systemPropertyVariables");
            fields("litmus.sources", "${project.build.testSourceDirectory}");
            xml.close();
        }
        list("includes", "include", project.includes());
        list("excludes", "exclude", project.excludes());
        xml.open(
                "statelessTestsetReporter",
                "implementation",
                "org.apache.maven.plugin.surefire.extensions.junit5.JUnit5Xml30StatelessReporter");
        fields("usePhrasedTestCaseMethodName", "true");
        close(3);
    }

    private String argLine() {
        List<String> flags = new ArrayList<>(List.of("-Dfile.encoding=UTF-8"));
        flags.addAll(BuildFlags.of(options()).withoutSecrets().jvm());
        flags.addAll(project.hasCompileChecks() ? Exports.JVM_OPTIONS : List.of());
        return flags.stream()
                .map(flag -> flag.contains(" ") ? '"' + flag + '"' : flag)
                .collect(Collectors.joining(" "));
    }

    private SessionOptions options() {
        return project.notebooks.get(0).input().options();
    }

    private void plugin(String name, String version) throws XMLStreamException {
        xml.open("plugin");
        fields("artifactId", name, "version", version);
    }

    /** Names and texts in turn. An empty text is left out. */
    private void fields(String... pairs) throws XMLStreamException {
        for (int at = 0; at < pairs.length; at += 2) {
            if (!pairs[at + 1].isEmpty()) {
                xml.text(pairs[at], pairs[at + 1]);
            }
        }
    }

    private void list(String name, String itemName, List<String> items) throws XMLStreamException {
        if (!items.isEmpty()) {
            xml.open(name);
            for (String item : items) {
                xml.text(itemName, item);
            }
            xml.close();
        }
    }

    private void open(String outer, String inner) throws XMLStreamException {
        xml.open(outer);
        xml.open(inner);
    }

    private void close(int levels) throws XMLStreamException {
        for (int level = 0; level < levels; level++) {
            xml.close();
        }
    }
}
