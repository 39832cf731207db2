"""Litmus beside IJava, JUnit and cram, on the same work."""

import itertools
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from . import workloads
from .bench import Bench, Figures
from .kernels import Kernel
from .lessons import TESTS_PER_LESSON, Course
from .tables import Row, Unit
from .workloads import SharedSuite, Suite

COLUMNS = ("Litmus", "Peer", "Peer / Litmus")
COMMANDS = 1000
LESSONS = 100


def row(work: str, figures: Figures, unit: Unit = "s") -> Row:
    return Row(COLUMNS, work, figures[0], figures[1], unit)


def on_both_kernels(bench: Bench, work: Callable[[Kernel], Figures], rounds: int | None = None) -> list[Figures]:
    def on(launch: Callable[[], Kernel]) -> Figures:
        with launch() as kernel:
            return work(kernel)

    return bench.in_turn(lambda: on(bench.litmus_kernel), lambda: on(bench.peer_kernel), rounds=rounds)


def cells(bench: Bench) -> Iterator[Row]:
    def work(kernel: Kernel) -> Figures:
        kernel.run("6 * 7", "42")
        launch = time.perf_counter() - kernel.launched
        kernel.median(workloads.expressions(20))
        return launch, kernel.median(workloads.expressions(40, start=20))

    launch, warm = on_both_kernels(bench, work)
    yield row("Kernel launch to first result", launch)
    yield row("A one-expression cell, warm", warm)


def lesson(bench: Bench) -> Iterator[Row]:
    def work(kernel: Kernel) -> Figures:
        kernel.run("6 * 7", "42")
        total = sum(kernel.run(code, expect) for code, expect in workloads.lesson(100))
        for cell in workloads.methods(1000):
            kernel.run(cell)
        crowded = kernel.median((f"method{n}(1)", str(n + 1)) for n in range(0, 1000, 40))
        declaring = kernel.median((f"int value{n} = method{n}(1);", "") for n in range(0, 1000, 40))
        return total, crowded, declaring, kernel.megabytes()

    total, crowded, declaring, memory = on_both_kernels(bench, work, rounds=min(bench.rounds, 3))
    yield row("A 100-cell lesson", total)
    yield row("A cell after 1,000 methods are defined", crowded)
    yield row("Declaring a variable after those methods", declaring)
    yield row("Memory of all processes after both", memory, "MB")


def loop(bench: Bench) -> Iterator[Row]:
    def work(kernel: Kernel) -> Figures:
        kernel.run(workloads.HOT_LOOP)
        calls = [("collatzSteps(3_000_000)", "428343355"), ("dotProducts(2_000_000)", "106470000000")]
        return [min(kernel.run(*call) for _ in range(2)) for call in calls]

    branching, over_array = on_both_kernels(bench, work, rounds=min(bench.rounds, 3))
    yield row("A hot loop with branches", branching)
    yield row("A hot loop over an array", over_array)


def javac_and_junit(bench: Bench, sources: list[Path], tests: int) -> float:
    classes = bench.new_folder()
    launcher: list[str | Path] = ["java", "-jar", bench.junit, "execute", "--details=summary"]
    return bench.seconds("javac", "-proc:none", "-cp", bench.junit, "-d", classes, *sources) + bench.seconds(
        *launcher, "-cp", classes, "--scan-classpath", expect=f" {tests} tests successful"
    )


def suites(bench: Bench) -> Iterator[Row]:
    def litmus(tests: int) -> Figures:
        notebook = workloads.write_notebook(bench.new_folder() / "suite.ipynb", Suite(tests).cells())
        return [bench.seconds(bench.litmus, "test", notebook, expect=f"{tests} passed, 0 failed")]

    def junit(tests: int) -> Figures:
        suite, folder = Suite(tests), bench.new_folder()
        return [javac_and_junit(bench, [suite.write_class(folder, group) for group in suite.groups], tests)]

    small, large = bench.in_turn(lambda: [*litmus(200), *litmus(4000)], lambda: [*junit(200), *junit(4000)])
    yield row("`litmus test`, 200 tests, from source", small)
    yield row("The same, 4,000 tests and 25,000 checks", large)


def folder(bench: Bench) -> Iterator[Row]:
    tests = LESSONS * TESTS_PER_LESSON

    def litmus() -> Figures:
        notebooks = Course(LESSONS).write_notebooks(bench.new_folder())
        return [bench.seconds(bench.litmus, "test", notebooks, expect=f"{tests} passed, 0 failed")]

    (figures,) = bench.in_turn(
        litmus, lambda: [javac_and_junit(bench, Course(LESSONS).write_classes(bench.new_folder()), tests)]
    )
    yield row(f"`litmus test` on {LESSONS} notebooks of {TESTS_PER_LESSON} tests", figures)


def declare(kernel: Kernel, suite: Suite) -> None:
    for group in suite.groups:
        kernel.run(suite.method(group), cell_id=f"method {group}")
        kernel.run(suite.test_cell(group), "50 passed", cell_id=f"tests {group}")


def edit(bench: Bench) -> Iterator[Row]:
    suite, edits = Suite(4000), itertools.count(1)
    with bench.litmus_kernel() as kernel:
        declare(kernel, suite)
        (figures,) = bench.in_turn(
            lambda: [kernel.run(suite.method(7, next(edits)), "50 passed", cell_id="method 7")],
            lambda: [javac_and_junit(bench, [suite.write_class(bench.new_folder(), 7, next(edits))], 50)],
        )
    yield row("Editing a method that 50 of those use", figures)


def shared(bench: Bench) -> Iterator[Row]:
    def among(other_tests: int) -> Figures:
        suite, edits = SharedSuite(), itertools.count(1)
        with bench.litmus_kernel() as kernel:
            declare(kernel, Suite(other_tests))
            kernel.run(suite.method(), cell_id="method")
            kernel.run(suite.set_up(), cell_id="set-up")
            kernel.run(suite.test_cell(), "50 passed", cell_id="tests")
            (figures,) = bench.in_turn(
                lambda: [kernel.run(suite.method(next(edits)), "50 passed", cell_id="method")],
                lambda: [javac_and_junit(bench, [suite.write_class(bench.new_folder(), next(edits))], 50)],
            )
        return figures

    yield row("Editing one whose 50 tests share mutable set-up, among those 4,000", among(4000))
    yield row("The same, as the first edits in a new kernel", among(0))


def commands(bench: Bench) -> Iterator[Row]:
    folder = bench.new_folder()
    lines = [line for n in range(COMMANDS) for line in (f"$ expr {n} + 1", str(n + 1))]
    (folder / "test.tspec").write_text(":test sums\n" + "".join(f"{line}\n" for line in lines))
    (folder / "test.t").write_text("".join(f"  {line}\n" for line in lines))
    (figures,) = bench.in_turn(
        lambda: [bench.seconds(bench.litmus, "test", folder / "test.tspec", expect="1 passed, 0 failed")],
        lambda: [bench.seconds(bench.cram, folder / "test.t", expect="0 failed")],
        lambda: [bench.seconds(bench.cram, "-E", folder / "test.t", expect="0 failed")],
    )
    yield row(f"{COMMANDS:,} `.tspec` commands, beside cram", figures)
    yield row("The same, when cram too leaves the locale as it is (`-E`)", (figures[0], figures[2]))


MEASURES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    measure.__name__: measure for measure in (cells, lesson, loop, suites, folder, edit, shared, commands)
}
