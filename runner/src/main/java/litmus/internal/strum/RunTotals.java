package litmus.internal.strum;

/** The counts of a run's results. */
record RunTotals(int passed, int failed, int recorded, int unrunFiles) {
    static final RunTotals NONE = new RunTotals(0, 0, 0, 0);
    static final RunTotals PASSED = new RunTotals(1, 0, 0, 0);
    static final RunTotals FAILED = new RunTotals(0, 1, 0, 0);
    static final RunTotals RECORDED = new RunTotals(0, 0, 1, 0);
    static final RunTotals UNRUN_FILE = new RunTotals(0, 0, 0, 1);

    RunTotals plus(RunTotals more) {
        return new RunTotals(
                passed + more.passed, failed + more.failed, recorded + more.recorded, unrunFiles + more.unrunFiles);
    }

    /** A test whose expectations were rewritten counts as a failure. */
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
