package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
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
    void namesAMissingJdk() {
        Litmus.Result result =
                Litmus.in(folder).env("JAVA_HOME", folder.toString()).run("--version");
        assertThat(result.err()).contains("JAVA_HOME", "JDK 17 or later");
        assertThat(result.status()).isEqualTo(2);
    }
}
