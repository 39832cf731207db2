package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.maven.Coordinates;
import litmus.internal.maven.MavenResolver;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project whose library is an annotation processor that writes one class from many. */
class ProjectProcessorTest {
    private static final String PROCESSOR = """
            import java.util.*;
            import javax.annotation.processing.*;
            import javax.lang.model.element.*;

            @SupportedAnnotationTypes("shop.Listed")
            public class Lister extends AbstractProcessor {
                public boolean process(Set<? extends TypeElement> marks, RoundEnvironment round) {
                    for (TypeElement mark : marks) {
                        var names = new TreeSet<String>();
                        round.getElementsAnnotatedWith(mark).forEach(type -> names.add(type.getSimpleName().toString()));
                        try (var out = processingEnv.getFiler().createSourceFile("shop.Index").openWriter()) {
                            out.write("package shop; public class Index { public static final String ALL = \\"" + names + "\\"; }");
                        } catch (java.io.IOException e) {
                            throw new java.io.UncheckedIOException(e);
                        }
                    }
                    return true;
                }
            }""";

    @TempDir
    Path folder;

    @Test
    void whatItWritesFollowsTheSources() throws Exception {
        SampleProject tool = new SampleProject(folder.resolve("tool"))
                .save("Lister.java", PROCESSOR)
                .save("META-INF/services/javax.annotation.processing.Processor", "Lister");
        SampleProject shop = new SampleProject(folder.resolve("shop"))
                .main(
                        "Listed",
                        "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.SOURCE) @interface Listed {}")
                .main("Menu", "public class Menu { public static String all() { return Index.ALL; } }")
                .main("Tea", "@Listed class Tea {}")
                .main("Bun", "class Bun {}");
        Path jar = Files.createDirectory(shop.folder().resolve("lib")).resolve("lister.jar");
        run("javac", "-proc:none", tool.folder().resolve("Lister.java").toString());
        run("jar", "cf", jar.toString(), "-C", tool.folder().toString(), ".");

        try (SessionDriver driver = new SessionDriver(SessionOptions.builder().directory(shop.folder()))) {
            assertThat(driver.run("%project\nshop.Menu.all()").value()).contains("[Tea]");
            shop.main("Bun", "@Listed class Bun {}");
            assertThat(driver.run("shop.Menu.all()").value()).contains("[Bun, Tea]");
            shop.main("Tea", "class Tea {}");
            assertThat(driver.run("shop.Menu.all()").value()).contains("[Bun]");

            tool.save("Lister.java", PROCESSOR.replace("+ names +", "+ \"just \" + names +"));
            run("javac", "-proc:none", tool.folder().resolve("Lister.java").toString());
            run("jar", "cf", jar.toString(), "-C", tool.folder().toString(), ".");
            assertThat(driver.run("shop.Menu.all()").value()).contains("just [Bun]");

            shop.delete("src/main/java/shop/Bun.java");
            assertThat(driver.run("TEST_CASE(\"menu\") { shop.Menu.all(); }")
                            .only()
                            .reason())
                    .contains("Menu.java, line 2", "Index");
        }
    }

    @Test
    void lombokFollowsItsSettings() throws Exception {
        SampleProject shop = new SampleProject(folder).main("Tea", "@lombok.ToString public class Tea { int cups; }");
        Path jar = new MavenResolver()
                .resolve(List.of(Coordinates.parse("org.projectlombok:lombok:1.18.42")), file -> {})
                .get(0)
                .file();
        Files.copy(jar, Files.createDirectory(folder.resolve("lib")).resolve("lombok.jar"));
        try (SessionDriver driver = new SessionDriver(SessionOptions.builder().directory(folder))) {
            assertThat(driver.run("%project\n\"\" + new shop.Tea()").value()).contains("Tea(cups=0)");
            shop.save("lombok.config", "lombok.toString.includeFieldNames = false");
            assertThat(driver.run("\"\" + new shop.Tea()").value()).contains("Tea(0)");
            shop.save("src/main/java/shop/lombok.config", "lombok.toString.includeFieldNames = true");
            assertThat(driver.run("\"\" + new shop.Tea()").value()).contains("Tea(cups=0)");
        }
    }

    private static void run(String tool, String... arguments) {
        assertThat(java.util.spi.ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
