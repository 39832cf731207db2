package litmus.run;

/** Code that a test or a block runs. */
@FunctionalInterface
public interface TestBody {
    void run() throws Throwable;
}
