package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainIT {
    @TempDir
    Path folder;

    @Test
    void printsItsVersion() {
        Litmus.Result result = Litmus.in(folder).run("--version");
        assertThat(result.out()).matches("litmus \\d+\\.\\d+\\.\\d+\\R");
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isZero();
    }

    @Test
    void namesAnUnknownSubcommandInUtf8WhateverTheLocale() {
        Litmus.Result result = Litmus.in(folder)
                .env("LC_ALL", "C")
                .exec("sh", "-c", "exec \"$0\" \"$(printf 'caf\\303\\251')\"", Litmus.COMMAND.toString());
        assertThat(result.err()).contains("'café'", "litmus --help").doesNotContain("Exception");
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void namesAJavaThatCannotCompile() throws IOException {
        Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
        Files.writeString(
                java,
                "#!/bin/sh\nexec '%s/bin/java' --limit-modules java.se \"$@\""
                        .formatted(System.getProperty("java.home")));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Litmus.Result result =
                Litmus.in(folder).env("JAVA_HOME", folder.toString()).run("--version");
        assertThat(result.err()).contains("not compile them", "JDK 17 or later");
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void itsEntryPointLoadsOnJava8SoThatItCanRefuseIt() throws IOException {
        try (JarFile jar = new JarFile(
                Litmus.COMMAND.resolveSibling("../lib/litmus-kernel.jar").toFile())) {
            String entry =
                    jar.getManifest().getMainAttributes().getValue("Main-Class").replace('.', '/') + ".class";
            byte majorVersion = jar.getInputStream(jar.getEntry(entry)).readNBytes(8)[7];
            assertThat(majorVersion).isEqualTo((byte) 52);
        }
    }

    @Test
    void namesAMissingJdk() {
        Litmus.Result result =
                Litmus.in(folder).env("JAVA_HOME", folder.toString()).run("--version");
        assertThat(result.err()).contains("JAVA_HOME", "JDK 17 or later");
        assertThat(result.status()).isEqualTo(2);
    }
}
