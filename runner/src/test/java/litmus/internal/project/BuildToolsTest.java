package litmus.internal.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.file.UserFiles;
import litmus.internal.headless.NotebookRun;
import litmus.internal.headless.RunOptions;
import litmus.internal.notebook.Notebook;
import litmus.internal.process.WindowsPrograms;
import litmus.internal.session.Cell;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;

/** Runs the real Maven and Gradle. It is in this module, and not the engine's, so that CI pays for that only once. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class BuildToolsTest {
    private static final String PARENT =
            "<parent><groupId>demo</groupId><artifactId>shop</artifactId><version>1.2</version></parent>";

    @TempDir
    Path folder;

    private Path shop;
    private final List<String> asked = new ArrayList<>();

    @BeforeEach
    void useOwnCache() {
        shop = folder.resolve("the shop");
        System.setProperty("litmus.cache", folder.resolve("cache").toString());
    }

    @AfterEach
    void useUsualCache() {
        System.clearProperty("litmus.cache");
    }

    @Test
    void mavenTellsOfAModuleAndItsSiblingsUntilAnInputChanges() throws IOException {
        writeMavenBuild();
        writeSources();
        write(
                "app/src/main/templates/demo/Version.java",
                "package demo; class Version { String is = \"${project.version}\"; }");
        write("tool/src/main/java/tool/Tool.java", "package tool; public class Tool {}");
        write("app/src/main/filtered/about.txt", "${project.version} in ${project.basedir}");
        Map<Path, String> before = contents();

        ProjectModel model = read("app");

        assertThat(contents()).isEqualTo(before);
        assertDescribesTheShop(model);
        SourceSet main = set(model, "main");
        assertThat(main.compilerOptions()).containsExactly("--release", "11", "-parameters", "-Akey=value");
        assertThat(main.sourceFiles().excludes()).containsExactly("**/Old*.java");
        assertThat(main.processorPath())
                .singleElement()
                .satisfies(entry -> assertThat(entry.resolve("tool/Tool.class")).exists());
        assertThat(resources(main)).containsEntry("about.txt", "1.2 in " + shop.resolve("app"));
        assertThat(model.testClasses().matcher())
                .accepts("demo/AppSpec.class", "demo/AppCheck.class")
                .rejects("demo/AppTest.class", "demo/SlowSpec.class");
        assertThat(model.buildFiles())
                .contains(shop.resolve("app/fast.flag"))
                .anyMatch(file -> file.endsWith("conf/settings.xml"));

        write("app/src/main/java/demo/App.java", "package demo; class App {}");
        write("app/src/test/resources/data.txt", "edited");
        write("pom.xml", Files.readString(shop.resolve("pom.xml")));
        assertThat(read("app")).isEqualTo(model);
        assertThat(asked).hasSize(1);

        write("app/src/main/templates/demo/Second.java", "package demo; class Second {}");
        Path second = set(read("app"), "main").sources().get(1).resolve("demo/Second.java");
        assertThat(second).exists();
        assertThat(asked).hasSize(2);

        write("app/pom.xml", "<project>\n<modelVersion>4.0.0</modelVersion>\n<oops>\n");
        assertThatThrownBy(() -> read("app"))
                .isInstanceOfSatisfying(
                        ProjectFault.class,
                        fault -> assertThat(fault.buildFiles()).contains(shop.resolve("app/pom.xml")))
                .hasMessageStartingWith("Maven could not read the project in " + shop)
                .hasMessageContaining("POM " + shop.resolve("app/pom.xml"))
                .hasMessageNotContaining("Help");
        assertThat(second).exists();
    }

    @Test
    void aFolderThatGathersModulesGivesTheMainSourcesOfAll() throws IOException {
        writeMavenBuild();
        writeSources();
        ProjectModel model = read("");
        assertThat(model.modules())
                .containsExactlyInAnyOrder(shop.resolve("core"), shop.resolve("app"), shop.resolve("tool"));
        assertThat(set(model, "test").uses()).containsExactlyInAnyOrder("core:main", "app:main", "tool:main");
    }

    @Test
    void aSavedInputOfTheBuildReachesTheTestsInOneStep() throws Exception {
        writeMavenBuild();
        write(
                "app/src/main/templates/demo/Version.java",
                "package demo; class Version { String is = \"${project.version}\"; }");
        write("tool/src/main/java/tool/Tool.java", "package tool; public class Tool {}");
        write("app/src/main/filtered/about.txt", "old");
        write("app/notes.md", """
                ```java
                %project
                %package demo
                TEST_CASE("agree") {
                    CHECK(new Version().is.equals(new String(Version.class.getResourceAsStream("/about.txt").readAllBytes())));
                }
                ```
                """);
        try (NotebookRun run = NotebookRun.of(Notebook.read(shop.resolve("app/notes.md")), RunOptions.DEFAULT)) {
            assertThat(run.results()).extracting(TestResult::status).containsExactly(Status.FAILED);
            write("app/src/main/filtered/about.txt", "${project.version}");
            assertThat(run.session().evaluate(Cell.of("1", 2))).isEmpty();
            assertThat(run.session().results()).extracting(TestResult::status).containsExactly(Status.PASSED);
        }
    }

    @Test
    void theWrapperComesFirstAndWhatItLeavesRunningIsEnded() throws Exception {
        assumeTrue(!WindowsPrograms.IS_WINDOWS);
        write("build.gradle", "");
        write("gradlew", "#!/bin/sh\nsleep 600 &\necho \"left $!\"\ntouch written\nexit 3\n");
        ProjectFault fault = assertThrows(ProjectFault.class, () -> read(""));
        assertThat(shop.resolve("written")).doesNotExist();
        Optional<ProcessHandle> left =
                ProcessHandle.of(Long.parseLong(fault.getMessage().replaceFirst("(?s).*left (\\d+).*", "$1")));
        if (left.isPresent()) {
            assertThat(left.get().onExit()).succeedsWithin(Duration.ofSeconds(30));
        }
    }

    @Test
    void gradleTellsOfAProjectAndItsSiblings() throws IOException {
        assumeTrue(
                System.getenv("CI") != null
                        || Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .anyMatch(each -> new File(each, "gradle").isFile()),
                "Gradle is not on PATH");
        writeSources();
        write("settings.gradle", "include 'app', 'core', 'other'");
        write("build.gradle", """
                subprojects {
                    apply plugin: 'java-library'
                    version = '1.2'
                    java.toolchain.languageVersion = JavaLanguageVersion.of(11)
                    tasks.withType(JavaCompile) { options.encoding = 'ISO-8859-1' }
                }
                """);
        write("other/build.gradle", "");
        write("app/build.gradle", """
                dependencies {
                    implementation project(':core')
                    testImplementation files('lib/jspecify.jar')
                }
                sourceSets.main.java.srcDir tasks.register('templates', Copy) {
                    from 'src/main/templates'
                    into layout.buildDirectory.dir('generated/templates')
                    expand(version: version)
                }
                processResources.filesMatching('about.txt') { expand(version: '1.2') }
                compileJava.options.compilerArgs += ['-parameters', '-Werror']
                compileJava.dependsOn tasks.register('spotlessCheck') { doLast { throw new GradleException('untidy') } }
                test.systemProperty 'mode', 'quick'
                test.jvmArgs '-Xss2m', '-javaagent:cover.jar'
                test.useJUnitPlatform { excludeTags 'slow' }
                """);
        write("app/lib/jspecify.jar", "");
        write("app/src/main/templates/demo/Version.java", "package demo; class Version { String is = \"$version\"; }");
        write("app/src/main/resources/about.txt", "version $version");
        Map<Path, String> before = contents();

        ProjectModel model = read("app");

        assertThat(contents()).isEqualTo(before);
        assertDescribesTheShop(model);
        assertThat(set(model, "main").compilerOptions()).containsExactly("--release", "11", "-parameters");
        assertThat(resources(set(model, "main"))).containsEntry("about.txt", "version 1.2");
        assertThat(model.libraries()).containsExactly(shop.resolve("app/lib/jspecify.jar"));
        assertThat(model.buildFiles())
                .contains(shop.resolve("app/src/main/resources/about.txt"), shop.resolve("other/build.gradle"));
        assertThat(read("app")).isEqualTo(model);
        assertThat(asked).hasSize(1);
    }

    private void assertDescribesTheShop(ProjectModel model) throws IOException {
        assertThat(model.sourceSets()).extracting(SourceSet::name).containsExactly("core:main", "main", "test");
        SourceSet main = set(model, "main");
        assertThat(set(model, "core:main").sources()).containsExactly(shop.resolve("core/src/main/java"));
        assertThat(main.uses()).containsExactly("core:main");
        assertThat(main.libraries()).isEmpty();
        assertThat(main.encoding()).isEqualTo(StandardCharsets.ISO_8859_1);
        assertThat(main.sources()).hasSize(2).startsWith(shop.resolve("app/src/main/java"));
        assertThat(main.sources().get(1).resolve("demo/Version.java")).content().contains("\"1.2\"");
        assertThat(set(model, "test").resources())
                .extracting(ResourceFolder::folder)
                .containsExactly(shop.resolve("app/src/test/resources"));
        assertThat(model.libraries()).singleElement().asString().contains("jspecify");
        assertThat(model.jvmOptions()).startsWith("-Xss2m").noneMatch(option -> option.contains("cover"));
        assertThat(model.tagExpression()).isEqualTo("!(slow)");
        assertThat(model.systemProperties()).containsEntry("mode", "quick");
        assertThat(model.buildFiles())
                .contains(shop.resolve("app/src/main/templates/demo/Version.java"))
                .doesNotContain(
                        shop.resolve("app/src/main/java/demo/App.java"),
                        shop.resolve("app/src/test/resources/data.txt"));
    }

    private void writeSources() throws IOException {
        write("core/src/main/java/demo/Core.java", "package demo; public class Core { does not compile }");
        write("app/src/main/java/demo/App.java", "package demo; class App { nor does this }");
        write("app/src/test/resources/data.txt", "data");
    }

    private void writeMavenBuild() throws IOException {
        write("pom.xml", pom("shop", """
                <groupId>demo</groupId><version>1.2</version><packaging>pom</packaging>
                <modules><module>app</module><module>core</module><module>tool</module></modules>
                <properties>
                  <maven.compiler.release>11</maven.compiler.release>
                  <project.build.sourceEncoding>ISO-8859-1</project.build.sourceEncoding>
                </properties>
                <build><plugins>
                  <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                  <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                  <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
                  <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
                  <plugin>
                    <artifactId>maven-enforcer-plugin</artifactId><version>3.5.0</version>
                    <executions><execution><goals><goal>enforce</goal></goals></execution></executions>
                    <configuration><rules><alwaysFail/></rules></configuration>
                  </plugin>
                </plugins></build>
                """));
        write("core/pom.xml", pom("core", PARENT));
        write("tool/pom.xml", pom("tool", PARENT));
        write("app/pom.xml", pom("app", PARENT + """
                <dependencies>
                  <dependency><groupId>demo</groupId><artifactId>core</artifactId><version>1.2</version></dependency>
                  <dependency>
                    <groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version><scope>test</scope>
                  </dependency>
                </dependencies>
                <profiles><profile><id>fast</id><activation><file><exists>fast.flag</exists></file></activation></profile></profiles>
                <build>
                  <resources><resource><directory>src/main/filtered</directory><filtering>true</filtering></resource></resources>
                  <plugins>
                    <plugin>
                      <artifactId>maven-compiler-plugin</artifactId>
                      <configuration>
                        <parameters>true</parameters>
                        <compilerArgs><arg>-Werror</arg><arg>-Akey=value</arg></compilerArgs>
                        <excludes><exclude>**/Old*.java</exclude></excludes>
                        <annotationProcessorPaths>
                          <path><groupId>demo</groupId><artifactId>tool</artifactId><version>1.2</version></path>
                        </annotationProcessorPaths>
                      </configuration>
                    </plugin>
                    <plugin>
                      <groupId>org.codehaus.mojo</groupId><artifactId>templating-maven-plugin</artifactId><version>3.1.0</version>
                      <executions><execution><goals><goal>filter-sources</goal></goals></execution></executions>
                      <configuration><sourceDirectory>${project.basedir}/src/main/templates</sourceDirectory></configuration>
                    </plugin>
                    <plugin>
                      <artifactId>maven-surefire-plugin</artifactId>
                      <configuration>
                        <includes><include>*Spec.java, !Slow*</include><include>%regex[.*Check.class]</include></includes>
                        <argLine>@{coverage} -Xss2m -javaagent:cover.jar -Dmode=quick</argLine>
                        <excludedGroups>slow</excludedGroups>
                      </configuration>
                    </plugin>
                  </plugins>
                </build>
                """));
    }

    private static String pom(String name, String rest) {
        return "<project><modelVersion>4.0.0</modelVersion><artifactId>" + name + "</artifactId>" + rest + "</project>";
    }

    private ProjectModel read(String module) {
        return ProjectFinder.read(shop.resolve(module), asked::add);
    }

    private static SourceSet set(ProjectModel model, String name) {
        return model.sourceSets().stream()
                .filter(set -> set.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Map<String, String> resources(SourceSet set) throws IOException {
        Map<String, String> texts = new HashMap<>();
        for (ResourceFolder resources : set.resources()) {
            for (Path file : BuiltResources.filesIn(resources.folder())) {
                assertThat(texts.put(resources.folder().relativize(file).toString(), Files.readString(file)))
                        .isNull();
            }
        }
        return texts;
    }

    private Map<Path, String> contents() throws IOException {
        try (Stream<Path> paths = Files.walk(shop)) {
            return paths.collect(Collectors.toMap(
                    path -> path,
                    path -> path.toFile().lastModified() + " " + path.toFile().length()));
        }
    }

    private void write(String name, String text) throws IOException {
        UserFiles.write(shop.resolve(name), text, false);
    }
}
