"""The command line: chooses the measures, and prints their tables in Markdown."""

import argparse
import os
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import coverage, features, grading, growth, mutation, peers, project, properties
from .bench import Bench
from .tables import Table

MEASURES = {
    **peers.MEASURES,
    **project.MEASURES,
    **properties.MEASURES,
    **grading.MEASURES,
    **coverage.MEASURES,
    **mutation.MEASURES,
    **growth.MEASURES,
    **features.MEASURES,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmark/run", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"default: all of {', '.join(MEASURES)}")
    parser.add_argument("--rounds", type=int, default=5, help="how often each is measured (default: 5)")
    parser.add_argument("--peer", default="java", help="the kernelspec to compare with (default: IJava's)")
    parser.add_argument("--jdk", type=Path, help="the JDK for both sides (default: that of the java on PATH)")
    for tool in ("litmus", "junit", "cram"):
        parser.add_argument(f"--{tool}", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.measures if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]}; choose from {', '.join(MEASURES)}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    jdk = arguments.jdk or Path(shutil.which("java") or "java").resolve().parent.parent
    with tempfile.TemporaryDirectory(prefix="litmus-benchmark") as scratch:
        os.environ.update(
            JAVA_HOME=str(jdk), PATH=f"{jdk / 'bin'}{os.pathsep}{os.environ['PATH']}", LITMUS_CACHE=f"{scratch}/cache"
        )
        bench = Bench(
            litmus=arguments.litmus.resolve(),
            junit=arguments.junit,
            cram=arguments.cram,
            peer=arguments.peer,
            rounds=arguments.rounds,
            scratch=Path(scratch),
        )
        # As install.py does.
        bench.seconds(bench.litmus, "warm-up")
        java = subprocess.run(["java", "--version"], capture_output=True, text=True, check=True).stdout.splitlines()[0]
        print(f"{java}; {platform.system()} {platform.machine()}, {os.cpu_count()} cores; {bench.rounds} rounds")
        table = Table()
        for name in arguments.measures or MEASURES:
            for row in MEASURES[name](bench):
                table.print(row)


main()
