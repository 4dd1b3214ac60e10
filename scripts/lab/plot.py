"""Missed slips against false buzzes."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

Point = tuple[float, float]  # false buzzes and missed slips, in percent
_OURS, _PEERS, _INK = "#6b3fa0", "#1f8a5b", "#55555f"
_STYLE = {"font.size": 10, "svg.hashsalt": "", "axes.edgecolor": "#bbbbc4", "axes.labelcolor": _INK}


def draw(path: Path, curve: list[Point], marks: dict[str, Point], peers: dict[str, Point]) -> None:
    with mpl.rc_context(_STYLE):
        figure = Figure((6.4, 3.8), dpi=140, layout="constrained")
        axes = figure.subplots()
        axes.plot(*zip(*curve, strict=True), color=_OURS, linewidth=2, clip_on=False, label="referee, by threshold")
        for points, colour, shape, label in ((marks, _OURS, "o", None), (peers, _PEERS, "D", "told the true speaker")):
            if points:
                style = {"color": colour, "marker": shape, "edgecolors": "white", "s": 60, "clip_on": False}
                axes.scatter(*zip(*points.values(), strict=True), zorder=3, label=label, **style)
            offset, side = ((0, -15), "center") if points is marks else ((7, 4), "left")  # either side of the curve
            for name, point in points.items():
                axes.annotate(name, point, offset, textcoords="offset points", color=colour, ha=side)
        falses, misses = zip(*curve, *peers.values(), strict=True)
        axes.set(xlim=(0, max(2, *falses) * 1.2), ylim=(0, min(100, max(10, *misses) * 1.15)))
        axes.set(xlabel="False buzzes, of all Taboo cards", ylabel="Slips missed")
        axes.xaxis.set_major_formatter(PercentFormatter(decimals=1))
        axes.yaxis.set_major_formatter(PercentFormatter(decimals=0))
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(colors=_INK, length=0, pad=6)
        axes.grid(color="#ececf1")
        axes.set_axisbelow(True)
        figure.legend(loc="outside upper center", ncols=2, frameon=False, labelcolor=_INK)
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
