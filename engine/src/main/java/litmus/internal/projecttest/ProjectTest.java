package litmus.internal.projecttest;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import litmus.internal.build.AffectedTests;
import litmus.internal.run.ProbeHits;
import litmus.internal.session.HostTest;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** One test method of a project, with all its invocations. */
public final class ProjectTest implements HostTest, AffectedTests.Subject {
    final String className;
    /** As in {@code WhenEmpty.pops}. It is empty for a class whose tests are no methods. */
    final String path;

    TestInfo info;
    BitSet executed = new BitSet();
    List<String> used = List.of();
    List<String> left = List.of();
    List<ProbeHits> probeHits = List.of();
    boolean isRed;
    double seconds;
    final ProjectTests all;

    ProjectTest(String className, String path, TestInfo info, ProjectTests all) {
        this.className = className;
        this.path = path;
        this.info = info;
        this.all = all;
    }

    @Override
    public TestInfo info() {
        return info;
    }

    @Override
    public boolean followsFiles() {
        return true;
    }

    @Override
    public Set<String> uses() {
        return all.filesRunBy(this);
    }

    @Override
    public List<ProbeHits> probeHits() {
        return probeHits;
    }

    @Override
    public void expectIn(Object batch, Duration timeout) {
        all.expect(this, batch, timeout);
    }

    @Override
    public TestResult run() throws InterruptedException {
        TestResult result = all.resultOf(this);
        isRed = result.status().isRed();
        seconds = result.seconds();
        return result;
    }

    @Override
    public String className() {
        return className;
    }

    @Override
    public BitSet executed() {
        return executed;
    }

    @Override
    public List<String> used() {
        return used;
    }

    @Override
    public List<String> left() {
        return left;
    }

    @Override
    public boolean isRed() {
        return isRed;
    }
}
