"""Running the cases of a property, beside jqwik."""

import os
from collections.abc import Iterator
from functools import partial

from . import workloads
from .bench import Bench, Figures
from .peers import row
from .tables import Row

CASES = 100_000
JQWIK = ("net.jqwik:jqwik:1.9.3", "org.junit.platform:junit-platform-console:1.13.1")
# Each is a property's parameters, and a condition that always holds.
PROPERTIES = {
    "two ints": (["int a", "int b"], "Math.max(a, b) >= Math.min(b, a)"),
    "a list of ints": (["List<Integer> xs"], "xs.stream().sorted().toList().size() == xs.size()"),
    "a string": (["String text"], "text.strip().length() <= text.length()"),
}


def properties(bench: Bench) -> Iterator[Row]:
    libraries = bench.class_path(*JQWIK)

    def litmus(parameters: list[str], condition: str) -> Figures:
        body = f"FOR_ALL({', '.join(parameters)}) {{ CHECK({condition}); }}"
        test = f'TEST_CASE("holds", "[!trials={CASES}]") {{ {body} }}'
        notebook = workloads.write_notebook(bench.new_folder() / "property.ipynb", [test])
        return [bench.seconds(bench.litmus, "test", notebook, expect="1 passed, 0 failed")]

    def jqwik(parameters: list[str], condition: str) -> Figures:
        folder = bench.new_folder()
        source = folder / "HoldsTest.java"
        declared = ", ".join(f"@ForAll {parameter}" for parameter in parameters)
        source.write_text(
            "import java.util.*;\nimport net.jqwik.api.*;\n"
            f"class HoldsTest {{ @Property(tries = {CASES}) boolean holds({declared}) {{ return {condition}; }} }}\n"
        )
        launcher = ["java", "-cp", f"{folder}{os.pathsep}{libraries}", "org.junit.platform.console.ConsoleLauncher"]
        return [
            bench.seconds("javac", "-proc:none", "-cp", libraries, "-d", folder, source)
            + bench.seconds(*launcher, "execute", "-c", "HoldsTest", expect=f"checks = {CASES}")
        ]

    for name, (parameters, condition) in PROPERTIES.items():
        (figures,) = bench.in_turn(partial(litmus, parameters, condition), partial(jqwik, parameters, condition))
        yield row(f"{CASES:,} cases of a property on {name}, beside jqwik", figures)


MEASURES = {"properties": properties}
