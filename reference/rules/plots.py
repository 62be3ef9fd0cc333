"""Coverage space: covered negatives across, and covered positives up."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reference.data.dataset import Floats
from reference.errors import InputError
from reference.rules.examples import Examples
from reference.rules.heuristics import HEURISTICS, Formula, Heuristic, as_heuristic
from reference.rules.table import Body


class Picture(Figure):
    """A figure that a notebook shows, although pyplot knows nothing of it."""

    def _repr_png_(self) -> bytes:
        content = BytesIO()
        self.savefig(content, format="png")
        return content.getvalue()


def plot_isometrics(
    heuristic: str | Heuristic | Formula, P: float, N: float, axes: Axes | None = None
) -> Figure:
    """The curves on which a heuristic is constant. Darker is better."""
    if not (0 < P < np.inf and 0 < N < np.inf):
        raise InputError(f"Coverage space needs positives and negatives, but P is {P:g} and N is {N:g}.")
    h = as_heuristic(heuristic)
    axes = axes or Picture(figsize=(6.4, 5.2), layout="constrained").subplots()
    # Curves that meet in a corner need a finer grid near it, and the corner itself has no one value.
    steps = (1 - np.cos(np.linspace(0.002, np.pi - 0.002, 121))) / 2
    n, p = np.meshgrid(steps * N, steps * P)
    values = h(p, n, P, N)
    shading = axes.contourf(n, p, values, levels=10, cmap="Blues", alpha=0.45)
    curves = axes.contour(
        n, p, values, levels=shading.levels, colors="#44546a", linewidths=0.6, linestyles="solid"
    )
    middles = [_middle(line, N, P) for level in curves.allsegs for line in level if len(line)]
    axes.clabel(curves, fontsize=7, fmt="%.3g", manual=[point for point in middles if point is not None])
    axes.set(
        xlim=(0, N), ylim=(0, P), xlabel="n: negatives covered", ylabel="p: positives covered", title=str(h)
    )
    figure = axes.get_figure(root=True)
    assert figure is not None
    return figure


def _middle(line: Floats, N: float, P: float) -> tuple[float, float] | None:
    """Half way along a curve, unless a label there would run off the plot."""
    along = np.hypot(*np.diff(line / (N, P), axis=0, prepend=line[:1] / (N, P)).T).cumsum()
    n, p = line[np.searchsorted(along, along[-1] / 2)]
    return (n, p) if 0.05 < n / N < 0.95 and 0.05 < p / P < 0.95 else None


def plot_heuristics(P: float, N: float, heuristics: Sequence[str | Heuristic | Formula] = ()) -> Figure:
    """The isometrics of several heuristics side by side: by default, of all."""
    chosen = list(heuristics or HEURISTICS.values())
    columns = min(len(chosen), 4)
    rows = ceil(len(chosen) / columns)
    figure = Picture(figsize=(3.2 * columns, 2.8 * rows), layout="constrained")
    for place, h in enumerate(chosen, 1):
        plot_isometrics(h, P, N, figure.add_subplot(rows, columns, place))
    return figure


def plot_path(
    body: Body,
    examples: Examples,
    heuristic: str | Heuristic | Formula = "precision",
    axes: Axes | None = None,
) -> Figure:
    """A rule as it grows from the empty one, at the top right, over a heuristic's isometrics."""
    figure = plot_isometrics(heuristic, examples.P, examples.N, axes)
    axes = axes or figure.axes[0]
    p, n = np.array(examples.path(body)).T
    axes.plot(n, p, color="#b3261e", clip_on=False, zorder=5)
    for step, condition in enumerate(["true", *body]):
        # Matplotlib would read the text between two dollar signs as a formula.
        label = f"{'and ' * (step > 1)}{str(condition)[:60]}  (p = {p[step]:g}, n = {n[step]:g})".replace(
            "$", r"\$"
        )
        axes.plot(n[step], p[step], "o", color="white", mec="#b3261e", markersize=14, clip_on=False, zorder=6)
        axes.plot(
            n[step],
            p[step],
            color="#b3261e",
            label=label,
            clip_on=False,
            zorder=6,
            marker=f"${step}$",
            ms=7,
            mew=0.3,
            ls="",
        )
    axes.legend(loc="lower right", fontsize=8, framealpha=0.9)
    return figure
