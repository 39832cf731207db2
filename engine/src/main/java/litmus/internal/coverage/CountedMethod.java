package litmus.internal.coverage;

import litmus.result.Location;

/**
 * A method, constructor, initializer or lambda that coverage counts.
 *
 * @param member its name and descriptor in its class file
 * @param path as in {@code shop.Gear.turn}. A lambda has that of the method that it stands in.
 * @param name as in {@code Gear.turn(int)}; unique in its code, and the same when that is compiled again
 * @param shape a hash of its instructions, which is equal where the probes mean the same
 */
record CountedMethod(CountedCode code, ProbedClass owner, String member, String path, String name, int shape) {
    /** What stays the same in another version of the class, and in another session. */
    record Key(Location start, String name, int shape) {}

    Key key() {
        return new Key(code.start, name, shape);
    }

    boolean isInitializer() {
        return member.startsWith("<clinit>");
    }

    /** Whether a name that the user gives means this: that of a package, a class, a method or a file. */
    boolean goesBy(String wanted) {
        return ("." + path + ".").contains("." + wanted + ".")
                || ("/" + code.start.file()).endsWith("/" + wanted)
                || wanted.equals(code.name);
    }
}
