package litmus.internal.suite;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Diagnostics;
import litmus.internal.compile.Overflow;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Unit;
import litmus.internal.compile.Usage;
import litmus.internal.definition.Definitions;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.Linker;
import litmus.internal.link.UserCode;
import litmus.internal.run.TestsOwnCells;
import litmus.internal.source.CompileCheckBlocks;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.SourceFault;
import litmus.internal.source.TestBlock;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;

/** Compiles many tests as a few classes. One that does not compile is set aside, and the rest are tried again. */
final class TestCompiler {
    /** Far below what a class's constant pool allows. */
    private static final int TOKENS_PER_CLASS = 20_000;

    /** A second javac takes a while to warm up, which only a session with many tests earns back. */
    private static final int TOKENS_BEFORE_SECOND_CORE = 20_000;

    private static final int TOKENS_WORTH_SHARING = 1_000;

    private final Compiler compiler;
    private final Definitions definitions;
    private final WorkerClient workerClient;
    private long tokensSoFar;

    private record Attempt(TestCode code, CompileCheckBlocks compileChecks, int number) {}

    TestCompiler(Compiler compiler, Definitions definitions, WorkerClient workerClient) {
        this.compiler = compiler;
        this.definitions = definitions;
        this.workerClient = workerClient;
    }

    /** Compiles those that need it. */
    void compile(Collection<TestCode> codes) {
        List<Attempt> attempts = new ArrayList<>();
        for (TestCode code : new LinkedHashSet<>(codes)) {
            code.ownCells = ownTextOf(code.block);
            if (code.generation != workerClient.generation()) {
                attempts.add(new Attempt(
                        code, new CompileCheckBlocks(code.block.part().source()), attempts.size()));
            }
        }
        compileAll(attempts);
    }

    /** A test that is too much for javac is found by halving. Left as it is, it would fail every later cell too. */
    private void compileAll(List<Attempt> attempts) {
        List<Attempt> left = attempts;
        try {
            while (!left.isEmpty()) {
                left = compileOnce(left);
            }
        } catch (RuntimeException | VirtualMachineError e) {
            if (!Overflow.caused(e)) {
                throw e;
            }
            if (left.size() == 1) {
                fail(
                        left.get(0),
                        List.of(new Problem(
                                left.get(0).code().block.part().span(),
                                "This test is too large, or nested too deeply, for the compiler.",
                                "")));
            } else {
                compileAll(left.subList(0, left.size() / 2));
                compileAll(left.subList(left.size() / 2, left.size()));
            }
        }
    }

    /** A method that is registered by name is the test's body, so its cell counts too. */
    private TestsOwnCells ownTextOf(TestBlock block) {
        Stream<Part> registered = block.form() == TestBlock.Form.CTEST
                ? block.body().stream().flatMap(name -> definitions.partsNamed(name.text()).stream())
                : Stream.empty();
        return new TestsOwnCells(Stream.concat(Stream.of(block.part()), registered)
                .map(part -> part.source().lines())
                .toList());
    }

    /** Returns those to try again. */
    private List<Attempt> compileOnce(List<Attempt> attempts) {
        Map<JavaText, Attempt> pieces = new LinkedHashMap<>();
        attempts.forEach(attempt -> write(attempt).ifPresent(text -> pieces.put(text, attempt)));
        int tokens = pieces.values().stream().mapToInt(TestCompiler::tokensOf).sum();
        tokensSoFar += tokens;
        boolean shared = tokensSoFar > TOKENS_BEFORE_SECOND_CORE && tokens > TOKENS_WORTH_SHARING;
        Map<Unit, List<JavaText>> units = group(pieces, Math.min(TOKENS_PER_CLASS, shared ? tokens / 2 : tokens));
        if (units.isEmpty()) {
            return List.of();
        }
        List<Unit> sources = List.copyOf(units.keySet());
        Compilation compilation = shared ? compiler.compileInParallel(sources) : compiler.compile(sources);
        if (compilation.problems().isEmpty()) {
            Iterator<LinkedClasses> linked = (shared ? sources.parallelStream() : sources.stream())
                    .map(unit -> Linker.link(unit, compilation, UserCode.Kind.TESTS))
                    .toList()
                    .iterator();
            units.forEach((unit, texts) -> sendToWorker(
                    unit, linked.next(), texts.stream().map(pieces::get).toList(), compilation));
            return List.of();
        }
        Map<JavaText, List<Problem>> problems = new HashMap<>();
        compilation
                .problems()
                .forEach(placed -> problems.computeIfAbsent(placed.piece(), piece -> new ArrayList<>())
                        .add(placed.problem()));
        List<Attempt> again = new ArrayList<>();
        for (List<JavaText> texts : units.values()) {
            boolean trusted = true;
            for (JavaText text : texts) {
                Attempt attempt = requireNonNull(pieces.get(text));
                List<Problem> own = trusted ? problems.getOrDefault(text, List.of()) : List.of();
                if (own.isEmpty() || !setAside(attempt, compilation.hasSyntaxErrors() ? own.subList(0, 1) : own)) {
                    again.add(attempt);
                }
                // After a syntax error the parser may blame the tests that follow.
                trusted &= own.isEmpty() || !compilation.hasSyntaxErrors();
            }
        }
        return again;
    }

    /** False if a compile check took a problem as its verdict, so that the test deserves another try. */
    private boolean setAside(Attempt attempt, List<Problem> problems) {
        if (problems.stream().filter(attempt.compileChecks()::absorb).count() > 0) {
            return false;
        }
        fail(
                attempt,
                problems.stream()
                        .map(problem -> explain(attempt.code().block, problem))
                        .toList());
        return true;
    }

    private void fail(Attempt attempt, List<Problem> problems) {
        attempt.code().compiled(null, Usage.NONE, problems, Map.of(), workerClient.generation());
    }

    private Problem explain(TestBlock block, Problem problem) {
        for (String word : problem.missing().isEmpty() ? new TreeSet<>(block.words()) : Set.<String>of()) {
            if (Diagnostics.mentions(problem, word)
                    && !definitions.isDefined(word)
                    && compiler.fallbacks().mayBeUnwritten(word)) {
                return new Problem(problem.span(), problem.message(), Symbols.type(word));
            }
        }
        if (!block.returnsVerdict() || !problem.message().matches("(?s).*missing return (statement|value).*")) {
            return problem;
        }
        String message = block.part().first().text() + " must return its verdict, as in { …; return n == 42; }";
        return new Problem(problem.span(), message, "");
    }

    private Optional<JavaText> write(Attempt attempt) {
        TestBlock block = attempt.code().block;
        try {
            if (block.fault().isEmpty()) {
                return Optional.of(TestSource.write(block, attempt.number(), definitions, attempt.compileChecks()));
            }
            fail(attempt, List.of(block.fault().get()));
        } catch (SourceFault fault) {
            fail(attempt, List.of(fault.in(block.part().source())));
        }
        return Optional.empty();
    }

    /** A class names one cell as its source, and is in one package. */
    private Map<Unit, List<JavaText>> group(Map<JavaText, Attempt> pieces, int tokensPerClass) {
        Map<Unit, List<JavaText>> units = new LinkedHashMap<>();
        Map<Unit, Set<String>> words = new HashMap<>();
        Map<Unit, Map<String, String>> holders = new HashMap<>();
        Unit unit = null;
        int tokens = 0;
        for (Map.Entry<JavaText, Attempt> piece : pieces.entrySet()) {
            TestCode code = piece.getValue().code();
            Part part = code.block.part();
            if (unit == null
                    || tokens > tokensPerClass
                    || !code.holders.equals(holders.get(unit))
                    || !unit.packageName().equals(part.source().packageName())
                    || !unit.start().sourceName().equals(part.location().sourceName())) {
                unit = new Unit(compiler.newUnitName());
                holders.put(unit, code.holders);
                tokens = 0;
            }
            tokens += tokensOf(piece.getValue());
            units.computeIfAbsent(unit.add(piece.getKey()), key -> new ArrayList<>())
                    .add(piece.getKey());
            words.computeIfAbsent(unit, key -> new HashSet<>()).addAll(code.words);
        }
        words.forEach((each, used) -> each.addImports(definitions.importsFor(used, requireNonNull(holders.get(each)))));
        return units;
    }

    private static int tokensOf(Attempt attempt) {
        return attempt.code().block.part().tokens().size();
    }

    private void sendToWorker(Unit unit, LinkedClasses linked, List<Attempt> attempts, Compilation compilation) {
        String owner = workerClient.classes().define(linked);
        for (Attempt attempt : attempts) {
            List<String> members = TestSource.members(attempt.number());
            Usage usage = members.stream()
                    .map(member -> compilation.usage(unit, member))
                    .reduce(Usage.NONE, Usage::plus);
            attempt.code()
                    .compiled(
                            new Request.EntryPoint(owner, members.get(0)),
                            usage,
                            List.of(),
                            attempt.compileChecks().errors(),
                            workerClient.generation());
        }
    }
}
