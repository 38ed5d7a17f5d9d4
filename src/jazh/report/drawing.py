"""Plots as SVG. Colours are Okabe and Ito's, and each has a marker of its own."""

import io
import warnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from jazh.report.palette import COLOURS, MARKERS
from jazh.report.plot import Plot

LONGEST_LABEL = 52
WIDTH = 4.4  # inches: on a phone a point is then a pixel or more
LOOK = {
    "svg.fonttype": "none",
    "svg.hashsalt": "jazh",
    "text.parse_math": False,
    "font.size": 11.5,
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
        height = (
            0.7 + 0.42 * len(plot.dots)
            if plot.dots
            else 3.0 + 0.22 * len({line.label for line in plot.lines}) / 2
        )
        figure = Figure(figsize=(WIDTH, height), layout="constrained")
        axes = figure.subplots()
        (_draw_dots if plot.dots else _draw_lines)(axes, plot)
        axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
        metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        figure.savefig(stream, format="svg", transparent=True, metadata=metadata)
    return stream.getvalue()


def _draw_dots(axes: Axes, plot: Plot) -> None:
    """A label stands above its row, since a narrow screen has no room beside it."""
    for row, dot in enumerate(plot.dots):
        colour = COLOURS[dot.style]
        axes.plot([dot.low, dot.high], [row, row], color=colour, linewidth=1.8)
        axes.plot(dot.value, row, color=colour, marker=MARKERS[dot.style], markersize=7)
        if len(dot.replicates) > 1:
            axes.plot(
                dot.replicates,
                [row] * len(dot.replicates),
                "|",
                color=COLOURS["ink"],
                markersize=9,
                markeredgewidth=0.9,
            )
        axes.text(
            0,
            row - 0.24,
            _short(dot.label, LONGEST_LABEL),
            transform=axes.get_yaxis_transform(),
            in_layout=False,
        )
    axes.set_yticks([])
    axes.set_ylim(len(plot.dots) - 0.6, -0.7)
    if plot.marks_zero:
        axes.axvline(0, color=COLOURS["other"], linewidth=1, zorder=1)


def _short(label: str, longest: int) -> str:
    return label if len(label) <= longest else f"{label[: longest - 1]}…"


def _draw_lines(axes: Axes, plot: Plot) -> None:
    legend = {}
    for label, style, values, positions, replicates in plot.lines:
        steps, colour = positions or range(1, len(values) + 1), COLOURS[style]
        (legend[_short(label, 20)],) = axes.plot(
            steps, values, color=colour, marker=MARKERS[style], linewidth=1.3
        )
        for step, scores in zip(steps, replicates, strict=False):
            axes.plot([step] * len(scores), scores, "_", color=colour, markersize=9, markeredgewidth=0.9)
    if plot.marks_zero:
        axes.set_ylim(0, axes.get_ylim()[1] * 1.03)
    if sizes := sorted({position for line in plot.lines for position in line.positions}):
        axes.set_xscale("log")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.minorticks_off()
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.grid(False, axis="x")
    axes.legend(
        legend.values(),
        legend,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=2,
        borderaxespad=0,
        columnspacing=1,
    )
