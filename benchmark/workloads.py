"""The Java that is measured. A salt makes every run's source one that nothing has seen before."""

import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

TESTS_PER_CLASS = 50

HOT_LOOP = """
long collatzSteps(int limit) {
    long steps = 0;
    for (int start = 1; start < limit; start++) {
        for (long n = start; n != 1; steps++) { n = (n & 1) == 0 ? n >> 1 : 3 * n + 1; }
    }
    return steps;
}
long dotProducts(int rounds) {
    int[] numbers = new int[4096];
    for (int i = 0; i < numbers.length; i++) { numbers[i] = i % 7; }
    long total = 0;
    for (int round = 0; round < rounds; round++) {
        int sum = 0;
        for (int i = 0; i < numbers.length; i++) { sum += numbers[i] * numbers[i]; }
        total += sum;
    }
    return total;
}"""

# The first checks link their call sites, so the count starts after them.
ALLOCATING_TEST = """
TEST_CASE("allocation") {
    var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
    long before = 0;
    for (int n = -1000; n < CHECKS; n++) {
        if (n <= 0) { before = threads.getCurrentThreadAllocatedBytes(); }
        CHECK(n * 2L + 5000.5 > n);
    }
    allocated = threads.getCurrentThreadAllocatedBytes() - before;
}"""


def expressions(count: int, start: int = 0) -> Iterator[tuple[str, str]]:
    """One-expression cells, and their values."""
    return ((f"{n} * 3 + 1", str(n * 3 + 1)) for n in range(start, start + count))


def lesson(cells: int) -> Iterator[tuple[str, str]]:
    """Records, methods, variables and prints in equal parts, and what each cell shows."""
    for n in range(cells // 4):
        yield f"record Point{n}(int x, int y) {{ int sum() {{ return x + y; }} }}", ""
        yield f"int scale{n}(Point{n} point) {{ return point.sum() * {n}; }}", ""
        yield f"Point{n} point{n} = new Point{n}({n}, 1);", ""
        yield f'System.out.println("scaled: " + scale{n}(point{n}));', f"scaled: {(n + 1) * n}"


def methods(count: int) -> Iterator[str]:
    """Cells of 50 methods each."""
    for first in range(0, count, 50):
        yield "\n".join(f"int method{n}(int x) {{ return x + {n}; }}" for n in range(first, first + 50))


class Suite:
    """The same tests for Litmus and for JUnit: 6.25 checks each, and one method under test for every 50."""

    def __init__(self, tests: int) -> None:
        self.tests = tests
        self.groups = range(tests // TESTS_PER_CLASS)
        self.salt = random.randrange(1, 10_000)

    def method(self, group: int, edit: int = 0) -> str:
        return f"static int shift{group}(int x) {{ return x + {self.salt + edit} - {edit}; }}"

    def test_cell(self, group: int) -> str:
        return "%%test\n" + "\n".join(
            f'TEST_CASE("test {test}") {{\n'
            + "".join(f"    CHECK({call} == {value});\n" for call, value in self.checks(test))
            + "}"
            for test in self.members(group)
        )

    def cells(self) -> Iterator[str]:
        for group in self.groups:
            yield self.method(group)
            yield self.test_cell(group)

    def write_class(self, folder: Path, group: int, edit: int = 0) -> Path:
        tests = "".join(
            f"    @Test void test{test}() {{\n"
            + "".join(f"        assertEquals({value}, {call});\n" for call, value in self.checks(test))
            + "    }\n"
            for test in self.members(group)
        )
        source = folder / f"Group{group}Test.java"
        source.write_text(
            "import static org.junit.jupiter.api.Assertions.assertEquals;\nimport org.junit.jupiter.api.Test;\n"
            f"class Group{group}Test {{\n    {self.method(group, edit)}\n{tests}}}\n"
        )
        return source

    def members(self, group: int) -> range:
        return range(group * TESTS_PER_CLASS, (group + 1) * TESTS_PER_CLASS)

    def checks(self, test: int) -> Iterator[tuple[str, int]]:
        group = test // TESTS_PER_CLASS
        return ((f"shift{group}({test + n})", test + n + self.salt) for n in range(7 if test % 4 == 0 else 6))


class SharedSuite:
    """50 tests that each change one object, which set-up has filled with the help of the method under test."""

    STOCK = (
        "static class Stock { final Map<String, Integer> counts = new TreeMap<>(); static int moves;"
        " void add(String item, int n) { moves++; counts.merge(item, n, Integer::sum); } }"
    )
    FILL = 'for (int n = 0; n < 1000; n++) { stock.add("item " + n, price(n)); }'

    def __init__(self) -> None:
        self.salt = random.randrange(1, 10_000)

    def method(self, edit: int = 0) -> str:
        return f"static int price(int x) {{ return x + {self.salt + edit} - {edit}; }}"

    def set_up(self) -> str:
        return f"{self.STOCK}\nStock stock = new Stock();\n{self.FILL}"

    def test_cell(self) -> str:
        return "\n".join(
            f'TEST_CASE("test {n}") {{ {self.body(n, "CHECK({} == {});")} }}' for n in range(TESTS_PER_CLASS)
        )

    def write_class(self, folder: Path, edit: int) -> Path:
        tests = "".join(
            f"    @Test @Order({n}) void test{n}() {{ {self.body(n, 'assertEquals({1}, {0});')} }}\n"
            for n in range(TESTS_PER_CLASS)
        )
        source = folder / "StockTest.java"
        source.write_text(
            "import static org.junit.jupiter.api.Assertions.assertEquals;\n"
            "import java.util.*;\nimport org.junit.jupiter.api.*;\n"
            "@TestMethodOrder(MethodOrderer.OrderAnnotation.class)\n"
            f"class StockTest {{\n    {self.method(edit)}\n    {self.STOCK}\n    static Stock stock = new Stock();\n"
            f"    @BeforeAll static void fill() {{ {self.FILL} }}\n{tests}}}\n"
        )
        return source

    def body(self, n: int, check: str) -> str:
        count = check.format(f'(int) stock.counts.get("item {n}")', 2 * (n + self.salt))
        return f'stock.add("item {n}", price({n})); {count} {check.format("Stock.moves", 1001 + n)}'


def write_notebook(file: Path, cells: Iterable[str]) -> Path:
    code: list[dict[str, object]] = [
        {"cell_type": "code", "id": f"c{n}", "metadata": {}, "execution_count": None, "outputs": [], "source": cell}
        for n, cell in enumerate(cells)
    ]
    metadata = {"kernelspec": {"name": "litmus", "language": "java", "display_name": "Java (Litmus)"}}
    file.write_text(json.dumps({"cells": code, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}))
    return file
