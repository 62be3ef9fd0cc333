"""The examples, in the regions that a qualitative tree finds."""

import numpy as np
from matplotlib.figure import Figure

from reference.qualitative.quin.examples import Examples
from reference.qualitative.quin.tree import QualitativeTree

MOST_POINTS, MOST_REGIONS = 3000, 10


def regions_plot(learned: QualitativeTree, examples: Examples) -> Figure:
    """The class against each attribute that the tree uses (at most three), in a colour for each leaf."""
    rules, names = learned.tree.rules(), examples.names
    tested = [condition.feature for _, condition, _ in learned.tree.walk() if condition.feature in names]
    used = [name for leaf in learned.leaves() for name, sign in zip(names, leaf.qcf, strict=True) if sign]
    shown = list(dict.fromkeys(tested + used))[:3] or [names[0]]
    figure = Figure(figsize=(max(7, 4.2 * len(shown)), 4.8), dpi=110, layout="constrained")
    panels = figure.subplots(1, len(shown), sharey=True, squeeze=False)[0]
    sampled = np.random.default_rng(0).random(len(examples)) < MOST_POINTS / len(examples)
    for rule in sorted(rules, key=lambda rule: -(rule.weight or 0))[:MOST_REGIONS]:
        rows = examples.values[sampled & examples.meet(rule.conditions)]
        label = (
            f"{rule.label} where {' and '.join(map(str, rule.conditions))}" if rule.conditions else rule.label
        )
        for panel, name in zip(panels, shown, strict=True):
            panel.scatter(
                rows[:, names.index(name)], rows[:, -1], s=9, alpha=0.7, linewidths=0, label=_plain(label)
            )
            panel.set_xlabel(_plain(name))
            panel.locator_params(nbins=6)
    panels[0].set_ylabel(_plain(examples.target))
    figure.legend(
        *panels[0].get_legend_handles_labels(), loc="outside lower center", frameon=False, markerscale=2.5
    )
    return figure


def _plain(text: str) -> str:
    """Between dollar signs, Matplotlib would read a formula."""
    return text.replace("$", r"\$")
