package litmus.internal.coverage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import litmus.internal.result.CoverageCount;
import litmus.internal.result.CoveredLine;
import litmus.internal.result.CoveredSource;
import litmus.result.Location;
import litmus.result.TestInfo;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.analysis.IMethodCoverage;

/** Adds up the methods of one cell or file by line, as JaCoCo does for a source file. */
final class SourceAnalysis {
    private final Location place;
    private final Predicate<TestInfo> isNamed;
    private final Map<Integer, Sum> sums = new HashMap<>();
    private final Map<CountedCode, Integer> firstLines = new LinkedHashMap<>();
    /** The code of which only some methods are asked for. */
    private final Set<CountedCode> inPart = new HashSet<>();

    private final Set<Integer> aroundChosenMethods = new HashSet<>();
    private final List<CoveredSource.Method> methods = new ArrayList<>();

    private static final class Sum {
        CoverageCount instructions = CoverageCount.NONE;
        CoverageCount branches = CoverageCount.NONE;
        final Set<TestInfo> tests = new HashSet<>();
    }

    SourceAnalysis(Location place, Predicate<TestInfo> isNamed) {
        this.place = place;
        this.isNamed = isNamed;
    }

    void add(CoverageData.MethodHits hits, boolean isChosen) {
        CountedMethod method = hits.method();
        if (!isChosen) {
            inPart.add(method.code());
            return;
        }
        BitSet all = new BitSet();
        hits.byTest().values().forEach(all::or);
        IMethodCoverage whole = method.owner().analyse(method.member(), all).orElse(null);
        List<Integer> lines = whole == null ? List.of() : linesOf(whole, method.code());
        if (whole == null || lines.isEmpty()) {
            return;
        }
        firstLines.put(method.code(), hits.start().line());
        IntStream.rangeClosed(whole.getFirstLine() - 1, whole.getLastLine() + 1).forEach(aroundChosenMethods::add);
        methods.add(new CoveredSource.Method(
                method.name(), lines.get(0), whole.getInstructionCounter().getCoveredCount() > 0));
        for (int number : lines) {
            ILine line = whole.getLine(number);
            Sum sum = sumAt(number);
            sum.instructions = sum.instructions.plus(countOf(line.getInstructionCounter()));
            sum.branches = sum.branches.plus(countOf(line.getBranchCounter()));
        }
        addTests(hits, lines);
    }

    CoveredSource finish() {
        Map<Integer, CoveredLine> lines = new TreeMap<>();
        firstLines.forEach((code, first) -> {
            for (int number = first; number < first + code.text.size(); number++) {
                if (!inPart.contains(code) || aroundChosenMethods.contains(number)) {
                    lines.put(number, lineAt(number, code.text.get(number - first)));
                }
            }
        });
        return new CoveredSource(
                place,
                firstLines.keySet().stream()
                        .sorted(Comparator.comparing(firstLines::get))
                        .map(code -> code.name)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList(),
                List.copyOf(lines.values()),
                methods.stream()
                        .sorted(Comparator.comparingInt(CoveredSource.Method::line))
                        .toList());
    }

    /** Most tests take one of a few ways through a method, so each way is analysed once. */
    private void addTests(CoverageData.MethodHits hits, List<Integer> lines) {
        Map<BitSet, List<TestInfo>> byWay = new HashMap<>();
        hits.byTest().forEach((test, way) -> {
            if (isNamed.test(test)) {
                byWay.computeIfAbsent(way, key -> new ArrayList<>()).add(test);
            }
        });
        byWay.forEach((way, tests) -> {
            IMethodCoverage own =
                    hits.method().owner().analyse(hits.method().member(), way).orElseThrow();
            lines.stream()
                    .filter(number ->
                            own.getLine(number).getInstructionCounter().getCoveredCount() > 0)
                    .forEach(number -> sumAt(number).tests.addAll(tests));
        });
    }

    private CoveredLine lineAt(int number, String text) {
        Sum sum = sumAt(number);
        CoveredLine.State state = sum.instructions.total() == 0
                ? CoveredLine.State.EMPTY
                : sum.instructions.covered() == 0
                        ? CoveredLine.State.MISSED
                        : sum.instructions.missed() + sum.branches.missed() > 0
                                ? CoveredLine.State.PARTLY
                                : CoveredLine.State.COVERED;
        return new CoveredLine(
                number,
                text,
                state,
                sum.branches,
                sum.tests.stream().sorted(Comparator.comparing(TestInfo::name)).toList());
    }

    private Sum sumAt(int line) {
        return sums.computeIfAbsent(line, key -> new Sum());
    }

    private static List<Integer> linesOf(IMethodCoverage method, CountedCode code) {
        return IntStream.rangeClosed(method.getFirstLine(), method.getLastLine())
                .filter(number -> method.getLine(number).getInstructionCounter().getTotalCount() > 0
                        && !code.linesOfChecks.contains(number))
                .boxed()
                .toList();
    }

    private static CoverageCount countOf(ICounter counter) {
        return new CoverageCount(counter.getCoveredCount(), counter.getMissedCount());
    }
}
