"""Grading a class in the sandbox, beside running javac and JUnit for each student."""

import random
from collections.abc import Iterator

from . import workloads
from .bench import Bench, Figures
from .peers import javac_and_junit, row
from .tables import Row

STUDENTS, TESTS = 30, 12
STACK = """class Stack<T> {
    private Object[] items = new Object[%d];
    private int size;
    void push(T item) {
        if (size == items.length) items = Arrays.copyOf(items, size * 2);
        items[size++] = item;
    }
    @SuppressWarnings("unchecked")
    T pop() {
        if (size == 0) throw new NoSuchElementException("empty");
        return (T) items[--size];
    }
}"""
REVERSE = """static String reverse(String text) {
    Stack<Character> letters%d = new Stack<>();
    for (char letter : text.toCharArray()) letters%d.push(letter);
    StringBuilder reversed = new StringBuilder();
    for (int n = 0; n < text.length(); n++) reversed.append(letters%d.pop());
    return reversed.toString();
}"""


def solution() -> list[str]:
    """No two students' code is the same."""
    salt = random.randrange(1, 10_000)
    return [STACK % salt, REVERSE % (salt, salt, salt)]


def body(test: int, check: str) -> str:
    if test % 2:
        return check.format(f'reverse("ab{test}")', f'"{str(test)[::-1]}ba"')
    pushes = f"var stack = new Stack<Integer>(); for (int n = 0; n <= {test}; n++) stack.push(n); "
    return pushes + check.format("stack.pop()", f"Integer.valueOf({test})")


def grading(bench: Bench) -> Iterator[Row]:
    def litmus() -> Figures:
        folder, submitted = bench.new_folder(), bench.new_folder()
        tests = [f'TEST_CASE("test {n}") {{ {body(n, "CHECK({}.equals({}));")} }}' for n in range(TESTS)]
        marked = [f"// BEGIN SOLUTION\n{code}\n// END SOLUTION" for code in solution()]
        master = workloads.write_notebook(folder / "master.ipynb", [*marked, *tests])
        for student in range(STUDENTS):
            workloads.write_notebook(submitted / f"student{student}.ipynb", [*solution(), *tests])
        summary = f"{STUDENTS} submissions: mean {TESTS},"
        return [bench.seconds(bench.litmus, "grade", master, submitted, "--out", folder / "grades", expect=summary)]

    def one_student() -> float:
        stack, reverse = solution()
        tests = "\n".join(f"@Test void test{n}() {{ {body(n, 'assertEquals({1}, {0});')} }}" for n in range(TESTS))
        source = bench.new_folder() / "StackTest.java"
        source.write_text(
            "import static org.junit.jupiter.api.Assertions.*;\nimport java.util.*;\n"
            "import org.junit.jupiter.api.Test;\n"
            f"{stack}\nclass StackTest {{\n{reverse}\n{tests}\n}}\n"
        )
        return javac_and_junit(bench, [source], TESTS)

    (figures,) = bench.in_turn(
        litmus, lambda: [sum(one_student() for _ in range(STUDENTS))], rounds=min(bench.rounds, 3)
    )
    yield row(f"Grading {STUDENTS} submissions in the sandbox, beside javac and JUnit for each", figures)


MEASURES = {"class": grading}
