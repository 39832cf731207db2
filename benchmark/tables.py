"""Rows of results, printed as they come."""

from dataclasses import dataclass
from typing import Literal

Unit = Literal["s", "MB", "B"]


@dataclass(frozen=True)
class Row:
    """Two figures and their ratio, the second over the first. Rows with the same `columns` share a table."""

    columns: tuple[str, str, str]
    work: str
    first: float
    second: float
    unit: Unit = "s"
    megabytes: tuple[float, float] | None = None


class Table:
    def __init__(self) -> None:
        self.columns: tuple[str, str, str] | None = None

    def print(self, row: Row) -> None:
        if row.columns != self.columns:
            self.columns = row.columns
            print(f"\n| Work | {' | '.join(row.columns)} |\n|---|--:|--:|--:|")
        ratio = f"{row.second / row.first:.2f}" if row.first else "-"
        figures = [shown(figure, row.unit) for figure in (row.first, row.second)]
        if row.megabytes:
            figures = [f"{text}, {shown(memory, 'MB')}" for text, memory in zip(figures, row.megabytes, strict=True)]
        print(f"| {row.work} | {' | '.join(figures)} | {ratio} |", flush=True)


def shown(figure: float, unit: Unit) -> str:
    if unit != "s":
        return f"{figure:.0f} {unit}"
    return f"{figure:.2f} s" if figure >= 1 else f"{figure * 1000:.{1 if figure < 0.1 else 0}f} ms"
