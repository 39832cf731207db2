"""The resident memory of processes."""

import contextlib
import threading
from collections.abc import Iterable

import psutil

SAMPLING_SECONDS = 0.1


def family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def megabytes(processes: Iterable[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


class Peak:
    """The most that all the benchmark's child processes hold at once, during a `with` block."""

    def __init__(self) -> None:
        self.megabytes = 0.0
        self.ended = threading.Event()
        self.sampler = threading.Thread(target=self.sample)

    def __enter__(self) -> "Peak":
        self.sampler.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.ended.set()
        self.sampler.join()

    def sample(self) -> None:
        has_ended = False
        while not has_ended:
            has_ended = self.ended.wait(SAMPLING_SECONDS)
            self.megabytes = max(self.megabytes, megabytes(psutil.Process().children(recursive=True)))
