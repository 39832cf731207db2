"""Each feature through each way of calling it, on a notebook of 40 tests and on one of 400."""

import os
import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import IO

from .bench import Bench
from .growth import TENFOLD
from .kernels import Kernel
from .lessons import TOPICS, Book
from .memory import Peak
from .project import POM
from .tables import Row

SIZES = (len(TOPICS), 10 * len(TOPICS))
SOLUTION = "// BEGIN SOLUTION\n{}\n// END SOLUTION"
BRIDGE = """class NotebooksTest {
    @org.junit.jupiter.api.TestFactory
    Object notebooks() throws Exception { return litmus.bridge.NotebookTests.run("%s"); }
}"""
EMBEDDING = """public class Embed {
    public static void main(String[] cells) throws Exception {
        try (var session = litmus.embed.EmbeddedSession.open(java.nio.file.Path.of("."))) {
            for (String cell : cells) session.evaluate(cell);
            long passed = session.results().stream().filter(each -> each.status().name().equals("PASSED")).count();
            System.out.println(passed + " passed");
        }
    }
}"""


def compare(bench: Bench, name: str, work: Callable[[Book, Path], float]) -> Row:
    """`work` gets a notebook and an empty folder, and gives the seconds that count."""

    def measured(lessons: int) -> tuple[float, float]:
        with Peak() as peak:
            seconds = work(Book(lessons), bench.new_folder())
        return seconds, peak.megabytes

    small, large = SIZES
    seconds, memory = bench.in_turn(lambda: measured(small), lambda: measured(large), rounds=min(bench.rounds, 3))
    return Row(TENFOLD, name, seconds[0], seconds[1], megabytes=(memory[0], memory[1]))


def command_line(bench: Bench) -> Iterator[Row]:
    def test(*options: str) -> Row:
        def work(book: Book, folder: Path) -> float:
            return bench.seconds(bench.litmus, "test", *options, book.write(folder), expect=f"{book.tests} passed")

        return compare(bench, f"`{' '.join(('litmus test', *options))}`", work)

    def page(book: Book, folder: Path) -> float:
        return bench.seconds(bench.litmus, "run", book.write(folder), "-o", folder / "book.html")

    def export(book: Book, folder: Path) -> float:
        return bench.seconds(bench.litmus, "export", book.write(folder), "--to", folder / "project")

    def export_into(book: Book, folder: Path) -> float:
        (folder / "pom.xml").write_text(POM)
        return bench.seconds(bench.litmus, "export", book.write(folder), "--into", folder)

    def assign(book: Book, folder: Path) -> float:
        return bench.seconds(bench.litmus, "assign", book.write(folder, SOLUTION), "-o", folder / "handout.ipynb")

    def grade(book: Book, folder: Path) -> float:
        submission = book.write(bench.new_folder())
        return bench.seconds(
            *(bench.litmus, "grade", book.write(folder, SOLUTION), submission, "--out", folder / "grades"),
            expect=f" {book.tests}",
        )

    def watch(book: Book, folder: Path) -> float:
        command: list[str | Path] = [bench.litmus, "test", "--watch", book.write(folder)]
        with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, text=True) as watching:
            await_line(watching.stdout, f"{book.tests} passed")
            shutil.move(Book(len(book.course.lessons)).write(bench.new_folder()), folder / "book.ipynb")
            start = time.perf_counter()
            await_line(watching.stdout, f"{book.tests} passed")
            seconds = time.perf_counter() - start
            watching.terminate()
        return seconds

    yield from (test(*options) for options in ((), ("--fork",), ("--coverage",), ("--mutate",)))
    yield compare(bench, "`litmus test --watch`, from a save to the verdicts", watch)
    yield compare(bench, "`litmus run -o book.html`", page)
    yield compare(bench, "`litmus export --to`", export)
    yield compare(bench, "`litmus export --into`, a project that Litmus has not seen", export_into)
    yield compare(bench, "`litmus assign`", assign)
    yield compare(bench, "`litmus grade`, one submission", grade)


def await_line(output: IO[str] | None, expect: str) -> None:
    if not any(expect in line for line in output or ()):
        raise RuntimeError(f"the command ended without printing {expect}")


def other_ways(bench: Bench) -> Iterator[Row]:
    def prompt(book: Book, _: Path) -> float:
        typed = "\n".join([*book.cells(), "%tests\n"])
        return bench.seconds(bench.litmus, "repl", typed=typed, expect=f"{book.tests} passed")

    def bridge(book: Book, folder: Path) -> float:
        (folder / "pom.xml").write_text(POM)
        bench.seconds(bench.litmus, "bridge", folder)
        jar = folder / ".litmus" / "litmus-bridge.jar"
        compile_source(folder / "NotebooksTest.java", BRIDGE % book.write(folder).as_posix(), jar, bench.junit)
        return bench.seconds(
            *("java", "-jar", bench.junit, "execute", "-cp", f"{folder}{os.pathsep}{jar}", "-c", "NotebooksTest"),
            expect=f" {book.tests} tests successful",
        )

    def embedding(book: Book, folder: Path) -> float:
        jars = bench.litmus.parent.parent / "lib" / "*"
        compile_source(folder / "Embed.java", EMBEDDING, jars)
        return bench.seconds(
            "java", "-cp", f"{folder}{os.pathsep}{jars}", "Embed", *book.cells(), expect=f"{book.tests} passed"
        )

    def compile_source(file: Path, text: str, *class_path: Path) -> None:
        file.write_text(text)
        bench.seconds("javac", "-proc:none", "-cp", os.pathsep.join(map(str, class_path)), file)

    yield compare(bench, "The prompt, with the cells piped in", prompt)
    yield compare(bench, "The bridge, under JUnit's console launcher", bridge)
    yield compare(bench, "An embedded session", embedding)


def in_kernel(bench: Bench) -> Iterator[Row]:
    def session(lessons: int) -> dict[str, tuple[float, float]]:
        book, figures = Book(lessons), {}
        with bench.litmus_kernel() as kernel:
            for name, work in kernel_work(kernel, book, bench.new_folder()).items():
                figures[name] = (work(), kernel.megabytes())
        return figures

    small, large = (session(lessons) for lessons in SIZES)
    for name in small:
        yield Row(TENFOLD, name, small[name][0], large[name][0], megabytes=(small[name][1], large[name][1]))


def kernel_work(kernel: Kernel, book: Book, folder: Path) -> dict[str, Callable[[], float]]:
    """In the order in which it is done, in one session."""
    calls = f"for (int n = 1; n <= {book.tests}; n++) lcm0(n, 360);"
    points = f"var points = IntStream.range(0, {book.tests * 100}).mapToObj(n -> new Point1(n, n)).toList();"
    sorting = f'TEST_CASE("p", "[!trials={book.tests * 100}]") {{ FOR_ALL(short n) {{ CHECK(gcd0(n, 1) != 0); }} }}'
    return {
        "Run All": lambda: sum(kernel.run(code, cell_id=str(n)) for n, code in enumerate(book.cells())),
        "The first completion": lambda: kernel.ask("complete", "start1.pl", "plus"),
        "Later completions": lambda: statistics.median(
            kernel.ask("complete", "isBal", "isBalanced6") for _ in range(5)
        ),
        "The first Shift-Tab": lambda: kernel.ask("inspect", "verse3.split(", "regex"),
        "Editing a class that tests use": lambda: kernel.run(
            book.cells()[6].replace("x + other.x", "other.x + x"), "5 passed", cell_id="6"
        ),
        "`%tests`": lambda: kernel.run("%tests", f"{book.tests} passed"),
        "`%deps`": lambda: kernel.run("%deps test 0.2", "gcd0"),
        "`%%trace` of a loop with a call for each test": lambda: kernel.run(f"%%trace\n{calls}", "lcm0"),
        "The same with `--draw`": lambda: kernel.run(f"%%trace --draw\n{calls}", "lcm0"),
        "`%trace` of one test": lambda: kernel.run("%trace test 0.4", "gcd0"),
        "`%draw` of every variable": lambda: kernel.run("%draw", "numbers5"),
        "A table of 100 records for each test": lambda: kernel.run(f"{points}\npoints", "Point1["),
        "`%mutate` of one method": lambda: kernel.run("%mutate search5", "mutants"),
        "`%export`": lambda: kernel.run(f'%export "{folder / "project"}"'),
        "`%coverage`": lambda: kernel.run("%coverage", "lines"),
        "A property with 100 cases for each test": lambda: kernel.run(sorting, "1 passed"),
        "`%maven`, for a library that has been fetched": lambda: kernel.run("%maven org.jsoup:jsoup:1.24.1"),
        "The first cell that uses it": lambda: kernel.run('org.jsoup.Jsoup.parse("<b>bold").text()', "bold"),
        "`%reset`": lambda: kernel.run("%reset"),
    }


MEASURES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "command-line": command_line,
    "other-ways": other_ways,
    "in-kernel": in_kernel,
}
