"""What every measure needs: the programs, a scratch folder, and a fair way of taking turns."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from jupyter_client.kernelspec import KernelSpec, get_kernel_spec

from .kernels import Kernel

Figures = Sequence[float]


@dataclass(frozen=True)
class Bench:
    litmus: Path
    junit: Path
    cram: Path
    peer: str
    rounds: int
    scratch: Path

    def litmus_kernel(self) -> Kernel:
        spec = KernelSpec(argv=[str(self.litmus), "kernel", "{connection_file}"], interrupt_mode="message")
        return Kernel(spec, self.scratch)

    def peer_kernel(self) -> Kernel:
        return Kernel(get_kernel_spec(self.peer), self.scratch)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def class_path(self, *coordinates: str) -> str:
        """Has Maven fetch libraries, each given as `group:artifact:version`, with all that they need."""
        dependency = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
        dependencies = "".join(dependency.format(*each.split(":")) for each in coordinates)
        pom = self.new_folder() / "pom.xml"
        pom.write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>benchmark</groupId><artifactId>peer</artifactId>"
            f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
        )
        listed = pom.with_name("class-path")
        self.seconds("mvn", "-q", "-B", "-f", pom, "dependency:build-classpath", f"-Dmdep.outputFile={listed}")
        return listed.read_text()

    def seconds(self, *command: str | Path, expect: str = "", typed: str = "") -> float:
        """Times a command, which must succeed and print `expect`: a wrong answer is not a fast one."""
        start = time.perf_counter()
        ran = subprocess.run(command, cwd=self.scratch, input=typed, capture_output=True, text=True)
        elapsed = time.perf_counter() - start
        if ran.returncode or expect not in ran.stdout:
            raise RuntimeError(f"{command[:3]} went wrong:\n{ran.stdout[-2000:]}{ran.stderr[-2000:]}")
        return elapsed

    def in_turn(self, *sides: Callable[[], Figures], rounds: int | None = None) -> list[Figures]:
        """Runs the sides one after another, round by round. For each figure, gives its median on every side."""
        taken = [[side() for side in sides] for _ in range(rounds or self.rounds)]
        return [
            [statistics.median(each[side][figure] for each in taken) for side in range(len(sides))]
            for figure in range(len(taken[0][0]))
        ]
