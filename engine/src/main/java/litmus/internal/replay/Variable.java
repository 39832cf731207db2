package litmus.internal.replay;

/** A variable. Declarations of one name and type share a field, and so count as the same one. */
record Variable(String name, String type) {
    /** Stands for the system properties, the default locale and the default time zone. */
    static final Variable SETTINGS = new Variable("the JVM's settings", "");

    // Written out, as every launch would spend milliseconds on setting up a record's own.
    @Override
    public boolean equals(Object other) {
        return other instanceof Variable that && name.equals(that.name) && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
