package litmus.internal.scenario;

import java.nio.file.Path;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test class one session in a folder of its own, and resets it before each test. */
abstract class ResetSessionFixture {
    static Path folder;
    static SessionDriver driver;

    @BeforeAll
    static void open(@TempDir Path own) {
        folder = own;
        driver = new SessionDriver(SessionOptions.builder().directory(folder));
    }

    @BeforeEach
    void startAfresh() {
        driver.run("%reset").ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }
}
