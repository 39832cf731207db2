package litmus.ctest;

import litmus.result.TestInfo;

/** A test and its state. */
public record CTest(String name, int level, CTestState state) {
    public static CTest of(TestInfo test, CTestState state) {
        return new CTest(test.name(), test.tags().level(), state);
    }
}
