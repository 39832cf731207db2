package litmus.internal.export.program;

import java.util.List;
import litmus.internal.export.text.SimpleNames;

/**
 * A test, a hook or a step as Java.
 *
 * @param statements the body of its method
 * @param support the members that those need beside that method; may be empty
 * @param quoted the blocks of its compile checks, which the statements hold as strings
 */
record TestMethodCode(String statements, String support, List<String> quoted) {

    static TestMethodCode of(String statements) {
        return new TestMethodCode(statements, "", List.of());
    }

    /** A compile check is compiled with the imports of its file, so its names count too. */
    SimpleNames names() {
        return quoted.stream()
                .map(SimpleNames::ofStatements)
                .reduce(SimpleNames.ofMembers("{\n" + statements + "\n}\n" + support), SimpleNames::plus);
    }
}
