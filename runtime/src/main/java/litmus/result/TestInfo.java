package litmus.result;

/** What is known of a test without running it. */
public record TestInfo(String name, Tags tags, Location location) {}
