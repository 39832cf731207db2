package litmus.export.program;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import litmus.export.story.Meaning;
import litmus.export.story.Slot;
import litmus.result.Location;

/** A source file in the making: its members, and what each simple name means in it. */
final class Home {
    /** A class may have 65,535 constants, and checks make about one for every ten characters. */
    private static final int MAX_CHARACTERS = 200_000;

    final String name;
    final boolean isTest;
    /** What stands before its members. Empty where the file is one of the notebook's classes, its one member. */
    String header = "";

    private final Map<Slot, Meaning> meanings = new LinkedHashMap<>();
    private final Map<Slot, Meaning> reserved;
    private final List<Member> members = new ArrayList<>();
    private final Set<String> extraImports = new TreeSet<>();
    private int size;

    /** The order of the sorts of member in a class. */
    enum Rank {
        FIELD,
        DEFINITION,
        ACTION
    }

    /** @param location the user's text that it was made from */
    record Member(Rank rank, long moment, String text, Location location) {}

    /** @param reserved names that must mean this here, whether or not a member uses them */
    Home(String name, boolean isTest, Map<Slot, ? extends Meaning> reserved) {
        this.name = name;
        this.isTest = isTest;
        this.reserved = Map.copyOf(reserved);
    }

    boolean accepts(Map<Slot, Meaning> wanted) {
        return size < MAX_CHARACTERS
                && wanted.entrySet().stream().allMatch(name -> {
                    Meaning here = meanings.getOrDefault(name.getKey(), reserved.get(name.getKey()));
                    return here == null || here.equals(name.getValue());
                });
    }

    boolean has(Slot slot) {
        return meanings.containsKey(slot);
    }

    void bind(Map<Slot, Meaning> wanted) {
        meanings.putAll(wanted);
    }

    Map<Slot, Meaning> meanings() {
        return meanings;
    }

    void add(Member member) {
        members.add(member);
        size += member.text().length();
    }

    List<Member> members() {
        return members.stream()
                .sorted(Comparator.comparing(Member::rank).thenComparingLong(Member::moment))
                .toList();
    }

    void addImport(String text) {
        extraImports.add(text);
    }

    Set<String> extraImports() {
        return extraImports;
    }
}
