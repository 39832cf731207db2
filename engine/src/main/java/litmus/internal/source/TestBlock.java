package litmus.internal.source;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.result.TestInfo;

/**
 * What a test part declares; a template gives one for each type.
 *
 * @param body the statements, or for {@link Form#CTEST} the method's name
 * @param extra the fixture's type, the argument of a {@code CTEST_TEST_IS}, a reporter's type, or a JUnit class's
 *     name
 * @param type what {@code TestType} stands for, or empty
 * @param fault why the declaration is malformed; the test is then an error
 */
public record TestBlock(
        Form form,
        TestInfo info,
        Part part,
        List<Token> body,
        List<Token> extra,
        String type,
        Optional<Problem> fault) {
    /** How the body is run. */
    public enum Form {
        CASE,
        EXO,
        /** Compiled, and never run. */
        DISABLED,
        CTEST,
        /** A method of a {@link JUnitClass}, which is the part. */
        JUNIT,
        SETUP,
        TEARDOWN,
        REPORTER
    }

    public static TestBlock of(Form form, TestInfo info, Part part, List<Token> body) {
        return new TestBlock(form, info, part, body, List.of(), "", Optional.empty());
    }

    public TestBlock withFault(String message) {
        return new TestBlock(form, info, part, body, extra, type, Optional.of(new Problem(part.span(), message, "")));
    }

    /** The JUnit class that it runs, as in {@code StackTest} or {@code Outer.NestedTest}. Empty for any other form. */
    public Optional<String> junitClass() {
        return form == Form.JUNIT ? Optional.of(Tokens.text(extra)) : Optional.empty();
    }

    public boolean returnsVerdict() {
        return form == Form.EXO || form == Form.DISABLED || form == Form.SETUP || form == Form.TEARDOWN;
    }

    /** Every name that its code can refer to. */
    public Set<String> words() {
        Set<String> words = part.words();
        if (!type.isEmpty()) {
            words.addAll(List.of(type.split("[^\\p{javaJavaIdentifierPart}]+")));
        }
        return words;
    }
}
