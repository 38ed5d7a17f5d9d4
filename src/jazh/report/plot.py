"""What a plot shows, apart from how it is drawn. A `style` is a name in the palette."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Dot(NamedTuple):
    label: str
    style: str
    value: float
    low: float
    high: float
    replicates: Sequence[float] = ()


class Line(NamedTuple):
    """Its values stand at `positions`, or else at 1, 2, and so on."""

    label: str
    style: str
    values: Sequence[float]
    positions: Sequence[int] = ()
    replicates: Sequence[Sequence[float]] = ()  # at each position


@dataclass(frozen=True)
class Plot:
    """Either a row for each of `dots`, or `lines`. `name` is the stem of its file."""

    name: str
    title: str
    x_label: str
    y_label: str = ""
    dots: Sequence[Dot] = ()
    lines: Sequence[Line] = ()
    marks_zero: bool = False

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Plot":
        dots, lines = [Dot(*dot) for dot in fields["dots"]], [Line(*line) for line in fields["lines"]]
        return cls(**{**fields, "dots": dots, "lines": lines})
