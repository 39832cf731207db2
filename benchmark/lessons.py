"""A folder of small notebooks, as a course has, and the same code as JUnit classes."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from .workloads import write_notebook

TESTS_PER_LESSON = 5

# One check of a test: an expression and the value that it should have. Plain text is a statement.
Line = str | tuple[str, str]


@dataclass(frozen=True)
class Topic:
    """In all of its code, `#` stands for a number that differs from file to file."""

    declarations: list[str]
    variable: str
    tests: list[list[Line]]


TOPICS = [
    Topic(
        [
            "static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }",
            "static int lcm(int a, int b) { return a / gcd(a, b) * b; }",
        ],
        "int base = #;",
        [
            [("gcd(12, 18)", "6"), ("gcd(base, 0)", "#")],
            [("gcd(base, base + 1)", "1")],
            [("lcm(4, 6)", "12"), ("lcm(base, 1)", "#")],
            ["int both = lcm(base, 7);", ("both % 7", "0"), ("both % base", "0")],
            ["int sum = 0;", "for (int n = 1; n <= 6; n++) { sum += gcd(n, 6); }", ("sum", "15")],
        ],
    ),
    Topic(
        [
            """record Point(int x, int y) {
    Point plus(Point other) { return new Point(x + other.x, y + other.y); }
    int steps() { return Math.abs(x) + Math.abs(y); }
}"""
        ],
        "Point start = new Point(#, 1);",
        [
            [("start.x()", "#"), ("start.y()", "1")],
            [("start.plus(new Point(0, 2)).y()", "3")],
            [("new Point(-2, 3).steps()", "5"), ("start.steps()", "# + 1")],
            [("start.equals(new Point(#, 1))", "true")],
            [("new Point(1, 2).toString()", '"Point[x=1, y=2]"')],
        ],
    ),
    Topic(
        [
            """static class Account {
    private long cents;
    Account(long cents) { this.cents = cents; }
    long balance() { return cents; }
    void deposit(long amount) { cents += amount; }
    boolean withdraw(long amount) {
        if (amount > cents) { return false; }
        cents -= amount;
        return true;
    }
}""",
            "static void move(Account from, Account to, long sum) { if (from.withdraw(sum)) { to.deposit(sum); } }",
        ],
        "long opening = #;",
        [
            [("new Account(opening).balance()", "#L")],
            ["var account = new Account(opening);", "account.deposit(5);", ("account.balance()", "#L + 5")],
            ["var account = new Account(3);", ("account.withdraw(4)", "false"), ("account.balance()", "3L")],
            ["var from = new Account(9);", "var to = new Account(0);", "move(from, to, 4);", ("to.balance()", "4L")],
            ["var from = new Account(1);", "move(from, new Account(0), opening);", ("from.balance()", "1L")],
        ],
    ),
    Topic(
        [
            """static Map<String, Integer> count(String text) {
    Map<String, Integer> counts = new TreeMap<>();
    for (String word : text.toLowerCase().split("\\\\s+")) { counts.merge(word, 1, Integer::sum); }
    return counts;
}"""
        ],
        'String verse = "the cat and the hat #";',
        [
            [("count(verse).size()", "5")],
            [('(int) count(verse).get("the")', "2"), ('count(verse).containsKey("dog")', "false")],
            [('count("A a").toString()', '"{a=2}"')],
            [('(int) count(verse).get("#")', "1")],
            ["int words = 0;", "for (int n : count(verse).values()) { words += n; }", ("words", "6")],
        ],
    ),
    Topic(
        [
            "interface Shape { double area(); }",
            "record Square(double side) implements Shape { public double area() { return side * side; } }",
        ],
        "List<Shape> shapes = List.of(new Square(2), new Square(#));",
        [
            [("new Square(3).area()", "9.0")],
            [("shapes.size()", "2"), ("shapes.get(0).area()", "4.0")],
            [("shapes.stream().mapToDouble(Shape::area).sum()", "4.0 + #.0 * #")],
            ["Shape nothing = () -> 0;", ("nothing.area()", "0.0")],
            [("shapes.stream().filter(shape -> shape.area() > 5).count()", "1L")],
        ],
    ),
    Topic(
        [
            """static int search(int[] sorted, int wanted) {
    int low = 0, high = sorted.length - 1;
    while (low <= high) {
        int middle = (low + high) >>> 1;
        if (sorted[middle] == wanted) { return middle; }
        if (sorted[middle] < wanted) { low = middle + 1; } else { high = middle - 1; }
    }
    return -1;
}"""
        ],
        "int[] numbers = {2, 3, 5, 8, #};",
        [
            [("search(numbers, 2)", "0")],
            [("search(numbers, #)", "4"), ("search(numbers, 5)", "2")],
            [("search(numbers, 4)", "-1")],
            [("search(new int[0], 1)", "-1")],
            ["int found = 0;", "for (int n : numbers) { found += search(numbers, n); }", ("found", "10")],
        ],
    ),
    Topic(
        [
            """static class Pile<T> {
    private final List<T> items = new ArrayList<>();
    void push(T item) { items.add(item); }
    T pop() { return items.remove(items.size() - 1); }
    boolean isEmpty() { return items.isEmpty(); }
}""",
            """static boolean isBalanced(String text) {
    Pile<Character> open = new Pile<>();
    for (char c : text.toCharArray()) {
        if (c == '(') { open.push(c); }
        if (c == ')') { if (open.isEmpty()) { return false; } open.pop(); }
    }
    return open.isEmpty();
}""",
        ],
        'String sum = "((# + 1) * 2)";',
        [
            [("new Pile<String>().isEmpty()", "true")],
            ["var pile = new Pile<String>();", 'pile.push("a");', "pile.push(sum);", ("pile.pop()", "sum")],
            [("isBalanced(sum)", "true")],
            [('isBalanced(sum + ")")', "false"), ('isBalanced("(")', "false")],
            [('isBalanced("")', "true")],
        ],
    ),
    Topic(
        [
            "enum Grade { FAIL, PASS, MERIT }",
            "static Grade gradeOf(int mark) { return mark < 40 ? Grade.FAIL : mark < 70 ? Grade.PASS : Grade.MERIT; }",
        ],
        "List<Integer> marks = List.of(12, 40, 69, #);",
        [
            [("gradeOf(0)", "Grade.FAIL"), ("gradeOf(39)", "Grade.FAIL")],
            [("gradeOf(40)", "Grade.PASS")],
            [("gradeOf(marks.get(3))", "Grade.MERIT")],
            [("marks.stream().filter(mark -> gradeOf(mark) == Grade.PASS).count()", "2L")],
            [('String.format("%s: %d", gradeOf(50), 50)', '"PASS: 50"')],
        ],
    ),
]


class Course:
    def __init__(self, lessons: int) -> None:
        self.lessons = range(lessons)
        self.salt = random.randrange(100, 10_000)

    def write_notebooks(self, folder: Path) -> Path:
        for lesson in self.lessons:
            write_notebook(folder / f"lesson{lesson}.ipynb", self.cells(lesson))
        return folder

    def cells(self, lesson: int, solution: str = "{}") -> list[str]:
        topic = TOPICS[lesson % len(TOPICS)]
        tests = [
            f'TEST_CASE("test {lesson}.{n}") {{\n{body(test, "CHECK({} == {});", "CHECK({}.equals({}));")}}}'
            for n, test in enumerate(topic.tests)
        ]
        declarations = map(solution.format, topic.declarations)
        cells = [*declarations, topic.variable, "\n".join(tests[:2]), "\n".join(tests[2:4]), tests[4]]
        return [self.salted(cell, lesson) for cell in cells]

    def write_classes(self, folder: Path) -> list[Path]:
        sources = [folder / f"Lesson{lesson}Test.java" for lesson in self.lessons]
        for lesson, source in zip(self.lessons, sources, strict=True):
            topic, check = TOPICS[lesson % len(TOPICS)], "assertEquals({1}, {0});"
            tests = [f"@Test void test{n}() {{\n{body(test, check, check)}}}" for n, test in enumerate(topic.tests)]
            members = self.salted("\n".join([*topic.declarations, topic.variable, *tests]), lesson)
            source.write_text(
                "import static org.junit.jupiter.api.Assertions.assertEquals;\n"
                f"import java.util.*;\nimport org.junit.jupiter.api.Test;\nclass {source.stem} {{\n{members}\n}}\n"
            )
        return sources

    def salted(self, code: str, lesson: int) -> str:
        return code.replace("#", str(self.salt + lesson))


def body(test: list[Line], check: str, check_of_text: str) -> str:
    def written(line: Line) -> str:
        if isinstance(line, str):
            return line
        return (check_of_text if re.fullmatch(r'".*"|sum', line[1]) else check).format(*line)

    return "".join(f"    {written(line)}\n" for line in test)


class Book:
    """One notebook with many of those lessons, each of which has names of its own."""

    NAMES = re.compile(
        r"(?<![.:\w])(gcd|lcm|base|Point|start|Account|move|opening|count|verse|Shape|Square|shapes|search|numbers"
        r"|Pile|isBalanced|sum|Grade|gradeOf|marks)\b"
    )

    def __init__(self, lessons: int) -> None:
        self.course = Course(lessons)
        self.tests = lessons * TESTS_PER_LESSON

    def cells(self, solution: str = "{}") -> list[str]:
        """Each declaration is put in the `solution` template."""
        return [
            self.NAMES.sub(rf"\g<1>{lesson}", cell)
            for lesson in self.course.lessons
            for cell in self.course.cells(lesson, solution)
        ]

    def write(self, folder: Path, solution: str = "{}") -> Path:
        return write_notebook(folder / "book.ipynb", self.cells(solution))
