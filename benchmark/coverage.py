"""Measuring a project's coverage from its sources, beside JaCoCo's agent and report."""

import os
from collections.abc import Iterator
from pathlib import Path

from . import workloads
from .bench import Bench, Figures
from .peers import row
from .project import TEST_CLASSES, TESTS_PER_CLASS, Project
from .tables import Row

JACOCO = "0.8.16"


def coverage(bench: Bench) -> Iterator[Row]:
    project, total = Project(bench.new_folder()), TEST_CLASSES * TESTS_PER_CLASS
    notebook = workloads.write_notebook(project.folder / "all.ipynb", ["%project --tests"])
    tools = bench.new_folder()
    for artifact in (f"org.jacoco.agent:{JACOCO}:jar:runtime", f"org.jacoco.cli:{JACOCO}:jar:nodeps"):
        copy = [f"-Dartifact=org.jacoco:{artifact}", f"-DoutputDirectory={tools}"]
        bench.seconds("mvn", "-q", "-B", "dependency:copy", *copy)
    agent, cli = sorted(tools.glob("*.jar"))
    lines: set[int] = set()

    def litmus() -> Figures:
        report = bench.new_folder() / "lcov.info"
        seconds = bench.seconds(bench.litmus, "test", notebook, f"--coverage={report}", expect=f"{total} passed")
        lines.add(sum(int(line[3:]) for line in report.read_text().splitlines() if line.startswith("LH:")))
        return [seconds]

    def compile_into(classes: Path, kind: str, *class_path: Path) -> float:
        sources = (project.folder / "src" / kind).rglob("*.java")
        path = os.pathsep.join(map(str, (bench.junit, *class_path)))
        return bench.seconds("javac", "-proc:none", "-cp", path, "-d", classes, *sources)

    def jacoco() -> Figures:
        main, tests, out = bench.new_folder(), bench.new_folder(), bench.new_folder()
        hits, report = out / "jacoco.exec", out / "report.csv"
        launcher = [
            "java",
            f"-javaagent:{agent}=destfile={hits},includes=fields.*",
            "-jar",
            str(bench.junit),
            "execute",
        ]
        options = ["--details=summary", "-cp", f"{main}{os.pathsep}{tests}", "--scan-classpath"]
        seconds = (
            compile_into(main, "main")
            + compile_into(tests, "test", main)
            + bench.seconds(*launcher, *options, expect=f" {total} tests successful")
            + bench.seconds("java", "-jar", cli, "report", hits, "--classfiles", main, "--csv", report)
        )
        heading, *rows = (line.split(",") for line in report.read_text().splitlines())
        lines.add(sum(int(each[heading.index("LINE_COVERED")]) for each in rows))
        return [seconds]

    # This has Litmus ask Maven about the project, which it remembers.
    litmus()
    (figures,) = bench.in_turn(litmus, jacoco)
    if len(lines) != 1:
        raise RuntimeError(f"The two sides cover other numbers of lines: {lines}")
    yield row(f"Coverage of a project's {total} tests, from source, beside JaCoCo", figures)


MEASURES = {"coverage": coverage}
