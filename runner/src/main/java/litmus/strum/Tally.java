package litmus.strum;

/** What a run has come to. */
record Tally(int passed, int failed, int recorded, int unrunFiles) {
    static final Tally NONE = new Tally(0, 0, 0, 0);
    static final Tally PASSED = new Tally(1, 0, 0, 0);
    static final Tally FAILED = new Tally(0, 1, 0, 0);
    static final Tally RECORDED = new Tally(0, 0, 1, 0);
    static final Tally UNRUN_FILE = new Tally(0, 0, 0, 1);

    Tally plus(Tally more) {
        return new Tally(
                passed + more.passed, failed + more.failed, recorded + more.recorded, unrunFiles + more.unrunFiles);
    }

    /** A recording is never a pass. */
    int exitStatus() {
        if (unrunFiles > 0) {
            return 2;
        }
        return failed + recorded > 0 ? 1 : 0;
    }

    @Override
    public String toString() {
        return passed + " passed, " + failed + " failed" + (recorded > 0 ? ", " + recorded + " recorded" : "")
                + (unrunFiles > 0 ? ", " + unrunFiles + (unrunFiles == 1 ? " file" : " files") + " could not run" : "");
    }
}
