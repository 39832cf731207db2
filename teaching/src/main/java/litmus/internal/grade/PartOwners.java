package litmus.internal.grade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import litmus.internal.assignment.Region;
import litmus.internal.source.Part;

/** Decides, for each part of a master, whether grading takes it from the master or from the student. */
final class PartOwners {
    /** Where a part comes from. */
    enum Role {
        /** The student's: a solution, or a statement of a plain cell. */
        PROGRAM,
        /** The master's: a test, or what only tests need. A student's declaration of its name is kept apart. */
        TESTING,
        /** A given type or variable that the program and the tests must have in common. */
        SHARED
    }

    private final IdentityHashMap<Part, Role> roles = new IdentityHashMap<>();

    /** {@code marksSolutions} is false for a master without markers, any of whose plain code may be a solution. */
    PartOwners(List<MasterCell> cells, boolean marksSolutions) {
        List<Part> given = new ArrayList<>();
        for (MasterCell cell : cells) {
            for (Part part : cell.code().parts()) {
                boolean isHidden = cell.startsIn(Region.Kind.HIDDEN_TESTS, part);
                boolean isSolution = !isHidden && cell.touches(Region.Kind.SOLUTION, part);
                boolean tests = isHidden || cell.code().hasMagic("%%test") || part.kind() == Part.Kind.TEST;
                if (!isSolution && !tests && marksSolutions && Parts.declares(part)) {
                    given.add(part);
                } else {
                    roles.put(part, tests && !isSolution ? Role.TESTING : Role.PROGRAM);
                }
            }
        }
        assign(given);
    }

    Role of(Part part) {
        return roles.getOrDefault(part, Role.PROGRAM);
    }

    List<Part> with(Role role) {
        return roles.keySet().stream().filter(part -> of(part) == role).toList();
    }

    private void assign(List<Part> given) {
        // A first attempt that a solution later replaces is no helper.
        Set<String> solved = Parts.names(with(Role.PROGRAM));
        List<Part> open = given.stream()
                .filter(part -> Collections.disjoint(Parts.names(List.of(part)), solved))
                .toList();
        Set<Part> tested = Parts.reached(with(Role.TESTING), open);
        given.stream().filter(part -> !tested.contains(part)).forEach(part -> roles.put(part, Role.PROGRAM));
        List<Part> program = new ArrayList<>(with(Role.PROGRAM));
        program.removeIf(part -> part.kind() == Part.Kind.TEST);
        tested.stream().filter(part -> part.kind() == Part.Kind.TYPE).forEach(program::add);
        Set<Part> used = Parts.reached(program, open);
        for (Part part : tested) {
            // Two copies of a method do no harm. Two copies of a type or of a variable are different things.
            boolean isShared =
                    part.kind() == Part.Kind.TYPE || (part.kind() == Part.Kind.VARIABLE && used.contains(part));
            roles.put(part, isShared ? Role.SHARED : Role.TESTING);
        }
    }
}
