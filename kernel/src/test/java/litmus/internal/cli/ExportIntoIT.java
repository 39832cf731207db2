package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that are added to a Maven project of Java 8 and JUnit 4, as Maven then runs them. */
class ExportIntoIT {
    @Test
    void justTheTestsThatAreCalledRedFail(@TempDir Path project) throws Exception {
        Path samples = Litmus.PROJECT.resolve("runner/src/test/resources/litmus/internal/command/into");
        Files.writeString(project.resolve("pom.xml"), """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>com.shop</groupId><artifactId>shop</artifactId><version>1</version>
                  <properties>
                    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
                    <maven.compiler.release>8</maven.compiler.release>
                  </properties>
                  <dependencies>
                    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.12</version><scope>test</scope></dependency>
                  </dependencies>
                  <build><plugins>
                    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
                  </plugins></build>
                </project>
                """);

        Litmus.Result result = Litmus.in(samples)
                .run("export", "forms.md", "shared.md", "--into", project.toString(), "--package", "com.shop");

        assertThat(result.out())
                .as(result.err())
                .contains("src/test/resources/com/shop/words.txt")
                .doesNotContain("Missing");
        assertThat(Surefire.run(project, System.getProperty("java.home")).cases())
                .hasSize(41)
                .allSatisfy(test -> assertThat(test.status().matches("failed|error"))
                        .as(test.name())
                        .isEqualTo(test.name().matches("(red|.*Red)[A-Z].*")));
    }
}
