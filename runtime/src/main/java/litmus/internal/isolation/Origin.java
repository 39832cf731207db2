package litmus.internal.isolation;

import java.util.regex.Pattern;

/** Whose a class is. */
public enum Origin {
    JDK,
    LITMUS,
    /** JUnit and its kin. Their state decides verdicts, and they can reflect on anything. */
    TEST_LIBRARY,
    /** Any other library, which the student and the tests share. */
    LIBRARY,
    /** The master's tests and their helpers. */
    TESTS,
    /** The student's code, and what the master shares with it. */
    STUDENT;

    private static final Pattern TEST_LIBRARIES = Pattern.compile(
            "(org.(junit|opentest4j|assertj|mockito|objenesis|testng)|junit|net.(bytebuddy|jqwik))[./]");

    /** Takes a binary or an internal name. */
    public static boolean isInTestLibrary(String className) {
        return TEST_LIBRARIES.matcher(className).lookingAt();
    }
}
