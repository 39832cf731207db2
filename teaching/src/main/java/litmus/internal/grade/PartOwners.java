package litmus.internal.grade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import litmus.internal.assignment.NbgraderRole;
import litmus.internal.assignment.Region;
import litmus.internal.source.Part;

/** Decides, for each part of a master, whether grading takes it from the master or from the student. */
final class PartOwners {
    /** Where a part comes from. */
    enum Owner {
        /** The student's: a solution, or a statement of a plain cell. */
        STUDENT,
        /** The master's: a test, or what only tests need. A student's declaration of its name is kept apart. */
        MASTER,
        /** A given type or variable that the student's code and the tests must have in common. */
        SHARED
    }

    private final IdentityHashMap<Part, Owner> owners = new IdentityHashMap<>();

    /** {@code marksSolutions} is false for a master without markers, any of whose plain code may be a solution. */
    PartOwners(List<MasterCell> cells, boolean marksSolutions) {
        List<Part> given = new ArrayList<>();
        List<Part> inOrder = new ArrayList<>();
        List<Part> lockedStatements = new ArrayList<>();
        for (MasterCell cell : cells) {
            boolean isLocked = cell.marked().role() == NbgraderRole.LOCKED;
            for (Part part : cell.code().parts()) {
                inOrder.add(part);
                boolean isHidden = cell.startsIn(Region.Kind.HIDDEN_TESTS, part);
                boolean isSolution = !isHidden && cell.touches(Region.Kind.SOLUTION, part);
                boolean isTestCode = isHidden || cell.code().hasMagic("%%test") || part.kind() == Part.Kind.TEST;
                if (!isSolution && !isTestCode && marksSolutions && Parts.isDeclaration(part)) {
                    given.add(part);
                } else if (!isSolution && !isTestCode && isLocked && marksSolutions && Parts.isStatement(part)) {
                    lockedStatements.add(part);
                } else {
                    owners.put(part, isTestCode && !isSolution ? Owner.MASTER : Owner.STUDENT);
                }
            }
        }
        assignLockedStatements(lockedStatements, inOrder);
        assignGivenCode(given);
    }

    /**
     * A statement of a read-only cell sets up the tests below it, and runs among them. But if it may set a variable that
     * the student's code then reads, it runs among that code.
     */
    private void assignLockedStatements(List<Part> statements, List<Part> inOrder) {
        List<Part> declarations = inOrder.stream()
                .filter(part -> Parts.isDeclaration(part) && of(part) != Owner.MASTER)
                .toList();
        for (int at = statements.size() - 1; at >= 0; at--) {
            Part statement = statements.get(at);
            List<Part> below = inOrder.subList(inOrder.indexOf(statement), inOrder.size());
            List<Part> readers = ownedBy(Owner.STUDENT).stream()
                    .filter(part -> Parts.isTypeOrMethod(part) || below.contains(part))
                    .toList();
            Set<Part> read = Parts.reachable(readers, declarations);
            boolean isRead = Parts.reachable(List.of(statement), declarations).stream()
                    .anyMatch(part -> part.kind() == Part.Kind.VARIABLE && read.contains(part));
            owners.put(statement, isRead ? Owner.STUDENT : Owner.MASTER);
        }
    }

    Owner of(Part part) {
        return owners.getOrDefault(part, Owner.STUDENT);
    }

    List<Part> ownedBy(Owner owner) {
        return owners.keySet().stream().filter(part -> of(part) == owner).toList();
    }

    /** Given code is what the handout declares outside its solutions and tests. Its owner depends on who uses it. */
    private void assignGivenCode(List<Part> given) {
        // A declaration that a solution later replaces is the student's, even if tests name it.
        Set<String> solved = Parts.names(ownedBy(Owner.STUDENT));
        List<Part> candidates = given.stream()
                .filter(part -> Collections.disjoint(Parts.names(List.of(part)), solved))
                .toList();
        Set<Part> usedByTests = Parts.reachable(ownedBy(Owner.MASTER), candidates);
        given.stream().filter(part -> !usedByTests.contains(part)).forEach(part -> owners.put(part, Owner.STUDENT));
        List<Part> program = new ArrayList<>(ownedBy(Owner.STUDENT));
        program.removeIf(part -> part.kind() == Part.Kind.TEST);
        usedByTests.stream().filter(part -> part.kind() == Part.Kind.TYPE).forEach(program::add);
        Set<Part> usedByProgram = Parts.reachable(program, candidates);
        for (Part part : usedByTests) {
            // Two copies of a method do no harm. Two copies of a type or of a variable are different things.
            boolean isShared = part.kind() == Part.Kind.TYPE
                    || (part.kind() == Part.Kind.VARIABLE && usedByProgram.contains(part));
            owners.put(part, isShared ? Owner.SHARED : Owner.MASTER);
        }
    }
}
