"""Litmus alone, on some work and on much more of it."""

import shutil
import statistics
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from . import workloads
from .bench import Bench, Figures
from .kernels import Kernel
from .tables import Row

TENFOLD = ("Once", "Ten times as much", "Ratio")
FLAT = ("Before", "After", "Ratio")
JARS = 300
EDITS = 10_000
EDITED_CELL = """int twice(int n) { return 2 * n + # - #; }
int four = twice(2);
TEST_CASE("twice") { CHECK(twice(four) == 8); }"""
ASSIGNMENT = Path(__file__).resolve().parent.parent / "notebooks" / "course" / "weather-station.ipynb"


def tenfold(bench: Bench) -> Iterator[Row]:
    def timed(cells: Iterable[str]) -> Figures:
        notebook = workloads.write_notebook(bench.new_folder() / "work.ipynb", [*cells, 'TEST_CASE("end") {}'])
        return [bench.seconds(bench.litmus, "test", notebook, expect=" passed, 0 failed")]

    def compare(work: str, size: int, cells: Callable[[int], Iterable[str]]) -> Row:
        (figures,) = bench.in_turn(
            lambda: timed(cells(size)), lambda: timed(cells(size * 10)), rounds=min(bench.rounds, 3)
        )
        return Row(TENFOLD, f"{size:,} {work}", figures[0], figures[1])

    yield compare("cells", 200, lambda n: (code for code, _ in workloads.lesson(n)))
    yield compare("tests", 2000, lambda n: workloads.Suite(n).cells())
    sections = 'TEST_CASE("t") {{ for (int n = 0; n < {}; n++) {{ SECTION("s" + n) {{ CHECK(n >= 0); }} }} }}'
    yield compare("sections of one test", 200, lambda n: [sections.format(n)])
    yield compare("printed lines", 500_000, lambda n: [f"for (int n = 0; n < {n}; n++) System.out.println(n);"])


def grading(bench: Bench) -> Iterator[Row]:
    def graded(submissions: int) -> Figures:
        folder = bench.new_folder()
        for student in range(submissions):
            shutil.copy(ASSIGNMENT, folder / f"student{student}.ipynb")
        return [bench.seconds(bench.litmus, "grade", ASSIGNMENT, folder, "--out", bench.new_folder())]

    (figures,) = bench.in_turn(lambda: graded(20), lambda: graded(200), rounds=1)
    yield Row(TENFOLD, "20 submissions graded in the sandbox", figures[0], figures[1])


def jars(bench: Bench) -> Iterator[Row]:
    folder = bench.new_folder()
    for number in range(JARS):
        with zipfile.ZipFile(folder / f"library{number}.jar", "w") as jar:
            for entry in range(100):
                jar.writestr(f"org/library{number}/part{entry % 10}/Type{entry}.class", b"")

    def lesson_after(first_cell: str) -> Figures:
        with bench.litmus_kernel() as kernel:
            kernel.run(first_cell)
            kernel.run("6 * 7", "42")
            return [sum(kernel.run(code, expect) for code, expect in workloads.lesson(100))]

    (figures,) = bench.in_turn(
        lambda: lesson_after(""), lambda: lesson_after(f"%jars {folder}/*.jar"), rounds=min(bench.rounds, 3)
    )
    yield Row(FLAT, f"The lesson, before and after adding {JARS} jars", figures[0], figures[1])


def reruns(bench: Bench) -> Iterator[Row]:
    def edited(name: str, cell_id: str | None) -> Row:
        seconds, megabytes = [], []
        with bench.litmus_kernel() as kernel:
            for first in range(0, EDITS, EDITS // 10):
                cells = (EDITED_CELL.replace("#", str(n)) for n in range(first, first + EDITS // 10))
                seconds.append(statistics.median(kernel.run(cell, "1 passed", cell_id) for cell in cells))
                megabytes.append(kernel.megabytes())
        return Row(FLAT, name, seconds[1], seconds[-1], megabytes=(megabytes[1], megabytes[-1]))

    yield edited(f"A cell at its {EDITS // 5:,}th edit and its {EDITS:,}th", "cell")
    yield edited("The same with no cell id, as at the prompt", None)


def allocation(bench: Bench) -> Iterator[Row]:
    def allocated(kernel: Kernel, checks: int) -> float:
        kernel.run(workloads.ALLOCATING_TEST.replace("CHECKS", str(checks)), "1 passed", cell_id="test")
        return float(kernel.execute("allocated"))

    with bench.litmus_kernel() as kernel:
        kernel.run("long allocated = -1;")
        allocated(kernel, 100_000)
        once, more = allocated(kernel, 100_000), allocated(kernel, 1_000_000)
    yield Row(TENFOLD, "Bytes allocated by 100,000 passing checks on primitives", once, more, "B")


def page(bench: Bench) -> Iterator[Row]:
    def worked(tests: int, has_extension: bool = True) -> Figures:
        cells = {f"cell-{index}": code for index, code in enumerate(workloads.Suite(tests).cells())}
        with bench.litmus_kernel() as kernel:
            kernel.run("6 * 7", "42")
            start = time.perf_counter()
            if has_extension:
                kernel.tell_page(cells, is_new=True)
            for name, code in cells.items():
                kernel.run(code, cell_id=name)
            seconds = [time.perf_counter() - start]
            for key in range(20 if has_extension else 0):
                start = time.perf_counter()
                if "stale" not in kernel.tell_page({"cell-0": f"{cells['cell-0']} // {key}"}, is_new=False):
                    raise RuntimeError("an edit dimmed nothing")
                seconds.append(time.perf_counter() - start)
        return [seconds[0], statistics.median(seconds[1:] or [0])]

    rounds = min(bench.rounds, 3)
    _, keystroke = bench.in_turn(lambda: worked(400), lambda: worked(4000), rounds=rounds)
    yield Row(TENFOLD, "From a keystroke to the kernel's answer, among 400 tests", keystroke[0], keystroke[1])
    (run_all,) = bench.in_turn(lambda: worked(4000, False)[:1], lambda: worked(4000)[:1], rounds=rounds)
    yield Row(FLAT, "Running 4,000 tests cell by cell, without and with the extension", run_all[0], run_all[1])


MEASURES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    measure.__name__: measure for measure in (tenfold, grading, allocation, jars, reruns, page)
}
