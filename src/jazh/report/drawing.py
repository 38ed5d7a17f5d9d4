"""Plots as SVG. Colours are Okabe and Ito's, and each has a marker of its own."""

import io
import warnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from jazh.report.palette import COLOURS
from jazh.report.plot import Plot

MARKERS = {"preseg": "s", "unseg": "o", "katakana": "^", "best": "D", "other": "X"}
LONGEST_LABEL = 44
LOOK = {
    "svg.fonttype": "none",
    "svg.hashsalt": "jazh",
    "text.parse_math": False,
    "font.size": 9,
    "axes.grid": True,
    "axes.axisbelow": True,
    "legend.frameon": False,
    "lines.markersize": 5,
    **dict.fromkeys(["xtick.major.size", "ytick.major.size"], 0),
    **{f"axes.spines.{side}": False for side in ["top", "right", "left", "bottom"]},
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], COLOURS["ink"]),
    "grid.color": COLOURS["rule"],
}


def draw(plot: Plot) -> str:
    stream = io.StringIO()
    with matplotlib.rc_context(LOOK), warnings.catch_warnings():  # type: ignore[arg-type]
        # Text stays text in the file, so it is the reader's fonts that need the glyphs.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        height = 0.6 + 0.25 * len(plot.dots) if plot.dots else 2.9
        figure = Figure(figsize=(4.8, height), layout="constrained")
        axes = figure.subplots()
        (_draw_dots if plot.dots else _draw_lines)(axes, plot)
        axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
        metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        figure.savefig(stream, format="svg", transparent=True, metadata=metadata)
    return stream.getvalue()


def _draw_dots(axes: Axes, plot: Plot) -> None:
    for row, dot in enumerate(plot.dots):
        axes.plot([dot.low, dot.high], [row, row], color=COLOURS[dot.style], linewidth=1.8)
        axes.plot(dot.value, row, color=COLOURS[dot.style], marker=MARKERS[dot.style], markersize=6.5)
    labels = [
        d.label if len(d.label) <= LONGEST_LABEL else f"{d.label[: LONGEST_LABEL - 1]}…" for d in plot.dots
    ]
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(False, axis="y")
    if plot.marks_zero:
        axes.axvline(0, color=COLOURS["ink"], linewidth=0.8, zorder=1)


def _draw_lines(axes: Axes, plot: Plot) -> None:
    legend = {}
    for label, style, values in plot.lines:
        steps = range(1, len(values) + 1)
        (legend[label],) = axes.plot(
            steps, values, color=COLOURS[style], marker=MARKERS[style], linewidth=1.3
        )
    if plot.marks_zero:
        axes.set_ylim(0, axes.get_ylim()[1] * 1.03)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.grid(False, axis="x")
    axes.legend(legend.values(), legend, loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0)
