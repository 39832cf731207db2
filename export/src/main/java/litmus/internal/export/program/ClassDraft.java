package litmus.internal.export.program;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.export.text.ThrowsChecks;
import litmus.result.Location;

/** A source file in the making: its members, and what each simple name means in it. */
final class ClassDraft {
    /** A class may have 65,535 constants, and checks make about one for every ten characters. */
    private static final int MAX_CHARACTERS = 200_000;

    final String name;
    final boolean isTest;
    /** What stands before its members. Empty where the file is one of the notebook's classes, its one member. */
    String header = "";

    private final Map<NamespacedName, NameTarget> meanings = new LinkedHashMap<>();
    private final Map<NamespacedName, NameTarget> reserved;
    private final List<Member> members = new ArrayList<>();
    private final Set<String> extraImports = new TreeSet<>();
    private int size;

    /** The kinds of member, in the order in which a class has them. */
    enum MemberKind {
        FIELD,
        DEFINITION,
        ACTION
    }

    /** @param location the user's text that it was made from */
    record Member(MemberKind kind, long moment, String text, Location location) {}

    /** @param reserved names that must mean this here, whether or not a member uses them */
    ClassDraft(String name, boolean isTest, Map<NamespacedName, ? extends NameTarget> reserved) {
        this.name = name;
        this.isTest = isTest;
        this.reserved = Map.copyOf(reserved);
    }

    boolean accepts(Map<NamespacedName, NameTarget> wanted) {
        return size < MAX_CHARACTERS
                && wanted.entrySet().stream().allMatch(name -> {
                    NameTarget here = meanings.getOrDefault(name.getKey(), reserved.get(name.getKey()));
                    return here == null || here.equals(name.getValue());
                });
    }

    boolean has(NamespacedName name) {
        return meanings.containsKey(name);
    }

    void bind(Map<NamespacedName, NameTarget> wanted) {
        meanings.putAll(wanted);
    }

    Map<NamespacedName, NameTarget> meanings() {
        return meanings;
    }

    void add(Member member) {
        members.add(
                new Member(member.kind(), member.moment(), ThrowsChecks.withLambdas(member.text()), member.location()));
        size += member.text().length();
    }

    List<Member> members() {
        return members.stream()
                .sorted(Comparator.comparing(Member::kind).thenComparingLong(Member::moment))
                .toList();
    }

    void addImport(String text) {
        extraImports.add(text);
    }

    Set<String> extraImports() {
        return extraImports;
    }
}
