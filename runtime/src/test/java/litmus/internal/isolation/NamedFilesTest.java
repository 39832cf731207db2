package litmus.internal.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamedFilesTest {
    private static final Path FILE = Path.of("a b/in.txt");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "./sum 'a b/in.txt' 2>&1\n",
                "diff out \"./a b/in.txt\"",
                "cat 'a b/in.txt' | java Sum | sort",
                "javac Sum.java && timeout 5 java Sum <'a b/in.txt' || echo no",
                "cd bin; java Sum --from='../a b/in.txt'",
                "./sum \\\n 'a b/in.txt'"
            })
    void givesItToTheProgramThatNamesIt(String command) {
        assertThat(NamedFiles.isGiven(FILE, command)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java Sum | diff - 'a b/in.txt'",
                "java Sum >out; cmp out 'a b/in.txt'",
                "diff $(java Sum) 'a b/in.txt'",
                "read x <'a b/in.txt' || true; java Sum",
                "[ \"`java Sum`\" = \"$(cat 'a b/in.txt')\" ]",
                "sh -c 'java Sum | diff - \"a b/in.txt\"'",
                "java Sum 'data/a b/in.txt'",
                "java Sum 'a b/in.txt.bak' 'a b'"
            })
    void keepsItFromTheOtherProgramsOfACommand(String command) {
        assertThat(NamedFiles.isGiven(FILE, command)).isFalse();
    }
}
