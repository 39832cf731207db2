package litmus.internal.run;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.run.Captures.Capture;
import litmus.result.Location;

/** Where the running pass is among its test's sections and generators. The test's lock guards it. */
final class TestPath {
    private final PassChooser passes = new PassChooser();
    private final SectionNode root;
    private final List<Capture> generated = new ArrayList<>();
    private SectionNode section;
    private boolean leftASectionEarly;

    TestPath(Location test) {
        root = new SectionNode(null, "", test);
        section = root;
    }

    SectionNode root() {
        return root;
    }

    /** The innermost section that is open, or else the root. */
    SectionNode section() {
        return section;
    }

    /** Whether this pass enters it. */
    boolean enterSection(String name) {
        section.saw(name);
        int position = passes.enterSection();
        if (position >= 0) {
            section = section.child(position, name);
        }
        return position >= 0;
    }

    void leaveSection(boolean reachedEnd) {
        passes.leaveSection(reachedEnd);
        section.endPass(reachedEnd);
        leftASectionEarly |= !reachedEnd;
        section = section.parent();
    }

    /** The value that this pass takes. */
    <T> T choose(Iterable<T> values) {
        return passes.generate(values);
    }

    void noteGenerated(Capture value) {
        generated.add(value);
    }

    /** The values that this pass has taken, in a list that the caller may change. */
    List<Capture> generated() {
        return new ArrayList<>(generated);
    }

    void endPass() {
        generated.clear();
        root.endPass(!leftASectionEarly);
        leftASectionEarly = false;
    }

    /** Prepares the next pass, or returns false if every path has been taken. */
    boolean advance() {
        return passes.advance();
    }
}
