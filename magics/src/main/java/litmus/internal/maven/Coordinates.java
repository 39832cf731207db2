package litmus.internal.maven;

/**
 * The name of an artifact.
 *
 * @param classifier empty for none
 * @param version empty where a BOM is to give it
 */
public record Coordinates(String group, String artifact, String type, String classifier, String version) {
    /**
     * Reads {@code group:artifact[:type[:classifier]]:version} or {@code group:artifact}.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Coordinates parse(String text) {
        if (!text.matches("[\\w.-]+:[\\w.-]+((:[\\w.-]*(:[\\w.-]+)?)?:[\\w.+,()\\[\\]-]+)?")) {
            throw new IllegalArgumentException("\"" + text + "\" does not name a library. "
                    + "Write group:artifact:version, as in org.assertj:assertj-core:3.27.7");
        }
        String[] parts = text.split(":");
        return new Coordinates(
                parts[0],
                parts[1],
                parts.length > 3 && !parts[2].isEmpty() ? parts[2] : "jar",
                parts.length > 4 ? parts[3] : "",
                parts.length > 2 ? parts[parts.length - 1] : "");
    }

    /** Whether it is a BOM, or another POM that only lists libraries. */
    public boolean isPom() {
        return type.equals("pom");
    }

    /** What two versions of one library have in common. */
    public String key() {
        return group + ":" + artifact + (classifier.isEmpty() ? "" : ":" + classifier);
    }
}
