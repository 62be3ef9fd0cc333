"""The three comparisons in one picture, a row of panels for each."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from reference.boolean.study import Results
from reference.data.dataset import Floats

TITLES = {
    "mapping": "Boolean mapping, against the consistency level",
    "decomposition": "Decomposition schemes over J48",
    "classifiers": "MultiClassLAD, J48 and the rule learners",
}
_METHODS = {"ideal": ("IDEAL", "o-"), "greedy": ("Simple-Greedy", "s-")}


def study_plot(parts: Mapping[str, Results]) -> Figure:
    figure = Figure(figsize=(11, 3.3 * len(parts)), dpi=110, layout="constrained")
    for row, (part, results) in zip(
        figure.subfigures(len(parts), squeeze=False).flat, parts.items(), strict=True
    ):
        count = len(results.data_sets)
        row.suptitle(f"{TITLES[part]} ({count} data set{'s' * (count != 1)})", fontweight="bold")
        {"mapping": _mapping, "decomposition": _decomposition, "classifiers": _classifiers}[part](
            row, results
        )
    return figure


def _mapping(row: SubFigure, results: Results) -> None:
    figures = {
        "Mean discriminants": results.sizes.mean(axis=(1, 2)),
        "Mean time to map (ms)": 1000 * results.seconds.mean(axis=(1, 2)),
        "Mean accuracy of J48 (%)": results.accuracies.mean(axis=1),
    }
    for axes, (label, values) in zip(row.subplots(1, 3), figures.items(), strict=True):
        for method, (name, style) in _METHODS.items():
            places = [i for i, title in enumerate(results.methods) if title.startswith(method)]
            levels = [int(results.methods[i].split()[1]) for i in places]
            axes.plot(levels, values[places], style, label=name)
        axes.set(xlabel="Consistency level", ylabel=label, xticks=levels)
        axes.grid(alpha=0.3)
    for from_zero in row.axes[:2]:
        from_zero.set_ylim(bottom=0)
    axes.axhline(values[0], color="grey", linestyle="--", label="no mapping")
    row.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)


def _decomposition(row: SubFigure, results: Results) -> None:
    accuracy, dichotomies, nodes = row.subplots(1, 3, sharey=True)
    _gains(accuracy, results)
    _bars(dichotomies, results.dichotomies, "Mean dichotomies")
    _bars(nodes, results.sizes, "Mean nodes in all the trees")


def _classifiers(row: SubFigure, results: Results) -> None:
    accuracy, size, time = row.subplots(1, 3, sharey=True)
    _gains(accuracy, results)
    _bars(size, results.sizes, "Mean leaves, patterns or rules")
    _bars(time, 1000 * results.seconds, "Mean time to learn (ms)")


def _gains(axes: Axes, results: Results) -> None:
    gains, places = results.accuracies - results.accuracies[0], np.arange(len(results.methods))
    axes.axvline(0, color="grey", linewidth=1)
    axes.plot(gains.ravel(), places.repeat(gains.shape[1]), "o", alpha=0.25, markeredgewidth=0)
    axes.plot(gains.mean(axis=1), places, "|", color="black", markersize=16, markeredgewidth=2)
    labels = [
        f"{name}: {a:.1f}%" for name, a in zip(results.methods, results.accuracies.mean(axis=1), strict=True)
    ]
    axes.set_yticks(places, labels)
    axes.set(
        xlabel="Points of accuracy over J48\n(a dot for each set, and the mean)",
        ylim=(len(places) - 0.5, -0.5),
    )


def _bars(axes: Axes, figures: Floats, label: str) -> None:
    axes.bar_label(axes.barh(range(len(figures)), figures.mean(axis=(1, 2)), 0.6), fmt="{:,.1f}", padding=3)
    axes.set(xlabel=label)
    axes.margins(x=0.22)
