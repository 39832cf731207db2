"""Mutation testing, beside PIT. The two make different mutants, so each row gives the time for one."""

import json
import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from . import workloads
from .bench import Bench, Figures
from .peers import row
from .tables import Row

PIT = ("org.pitest:pitest-command-line:1.20.3", "org.pitest:pitest-junit5-plugin:1.2.3")
JUNIT = ("org.junit.jupiter:junit-jupiter:5.13.1", "org.junit.platform:junit-platform-launcher:1.13.1")

CODE = """class Katas {
    static boolean isLeap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

    static String fizzBuzz(int n) {
        if (n % 15 == 0) return "FizzBuzz";
        if (n % 3 == 0) return "Fizz";
        return n % 5 == 0 ? "Buzz" : String.valueOf(n);
    }

    static String roman(int n) {
        int[] values = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
        String[] signs = {"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"};
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < values.length; i++) {
            while (n >= values[i]) {
                text.append(signs[i]);
                n -= values[i];
            }
        }
        return text.toString();
    }

    static List<Integer> factors(int n) {
        List<Integer> found = new ArrayList<>();
        for (int p = 2; p * p <= n; p++) {
            while (n % p == 0) {
                found.add(p);
                n /= p;
            }
        }
        if (n > 1) found.add(n);
        return found;
    }

    static int search(int[] sorted, int key) {
        int low = 0, high = sorted.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] == key) return middle;
            if (sorted[middle] < key) low = middle + 1;
            else high = middle - 1;
        }
        return -(low + 1);
    }

    static int bowling(int... rolls) {
        int score = 0, at = 0;
        for (int frame = 0; frame < 10; frame++) {
            boolean isStrike = rolls[at] == 10;
            int pins = rolls[at] + rolls[at + 1];
            score += isStrike || pins == 10 ? pins + rolls[at + 2] : pins;
            at += isStrike ? 1 : 2;
        }
        return score;
    }

    static boolean luhn(String number) {
        int sum = 0;
        for (int i = 0; i < number.length(); i++) {
            int digit = number.charAt(number.length() - 1 - i) - '0';
            if (i % 2 == 1) digit = digit > 4 ? digit * 2 - 9 : digit * 2;
            sum += digit;
        }
        return sum % 10 == 0;
    }
}"""

# Each is a call, and what it gives.
TESTS = [
    *[(f"isLeap({year})", leap) for year, leap in ((1996, "true"), (1999, "false"), (1900, "false"), (2000, "true"))],
    *[(f"fizzBuzz({n})", f'"{word}"') for n, word in ((1, "1"), (3, "Fizz"), (10, "Buzz"), (30, "FizzBuzz"))],
    *[(f"roman({n})", f'"{text}"') for n, text in ((1, "I"), (4, "IV"), (1994, "MCMXCIV"))],
    *[(f"factors({n})", f"List.of({primes})") for n, primes in ((2, "2"), (12, "2, 2, 3"), (49, "7, 7"))],
    *[(f"search(new int[] {{1, 3, 5, 7}}, {key})", at) for key, at in ((1, "0"), (7, "3"), (4, "-3"))],
    (f"bowling({', '.join(['1'] * 20)})", "20"),
    (f"bowling({', '.join(['5'] * 21)})", "150"),
    (f"bowling({', '.join(['10'] * 12)})", "300"),
    ('luhn("79927398713")', "true"),
    ('luhn("79927398710")', "false"),
]
CELLS = [
    CODE,
    "\n".join(
        f'TEST_CASE("test {number}") {{ CHECK(Objects.equals(Katas.{call}, {value})); }}'
        for number, (call, value) in enumerate(TESTS)
    ),
]


def write_project(folder: Path) -> list[Path]:
    methods = "".join(
        f"    @Test void test{number}() {{ Assertions.assertEquals({value}, Katas.{call}); }}\n"
        for number, (call, value) in enumerate(TESTS)
    )
    files = {
        "main/java/katas/Katas.java": CODE,
        "test/java/katas/KatasTest.java": f"import org.junit.jupiter.api.*;\nclass KatasTest {{\n{methods}}}",
    }
    for name, text in files.items():
        file = folder / "src" / name
        file.parent.mkdir(parents=True)
        file.write_text(f"package katas;\nimport java.util.*;\n{text}\n")
    return [folder / "src" / name for name in files]


def mutation(bench: Bench) -> Iterator[Row]:
    libraries = bench.class_path(*PIT, *JUNIT)
    junit = bench.class_path(*JUNIT).split(os.pathsep)

    def litmus(cells: list[str]) -> Figures:
        folder = bench.new_folder()
        write_project(folder)
        (folder / "lib").mkdir()
        for jar in junit:
            shutil.copy(jar, folder / "lib")
        notebook = workloads.write_notebook(folder / "katas.ipynb", cells)
        report = folder / "mutants.json"
        seconds = bench.seconds(bench.litmus, "test", notebook, f"--mutate={report}", expect=f"{len(TESTS)} passed")
        return [seconds / sum(len(file["mutants"]) for file in json.loads(report.read_text())["files"].values())]

    def pit() -> Figures:
        folder = bench.new_folder()
        classes = folder / "classes"
        seconds = bench.seconds("javac", "-g", "-proc:none", "-cp", libraries, "-d", classes, *write_project(folder))
        seconds += bench.seconds(
            *("java", "-cp", f"{classes}{os.pathsep}{libraries}"),
            "org.pitest.mutationtest.commandline.MutationCoverageReport",
            *("--targetClasses", "katas.Katas", "--targetTests", "katas.KatasTest", "--sourceDirs", folder),
            *("--reportDir", folder, "--outputFormats", "CSV", "--threads", str(os.cpu_count())),
            expect="Test strength",
        )
        return [seconds / len((folder / "mutations.csv").read_text().splitlines())]

    (figures,) = bench.in_turn(partial(litmus, CELLS), partial(litmus, ["%project . --tests"]), pit)
    yield row("Each mutant of seven katas in cells, beside PIT", [figures[0], figures[2]])
    yield row("Each mutant of seven katas in a project, beside PIT", [figures[1], figures[2]])


MEASURES = {"mutation": mutation}
