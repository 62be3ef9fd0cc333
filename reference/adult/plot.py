"""The size and the accuracy of the tree against pruning."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from reference.adult.study import PruningPoint


def pruning_plot(points: Sequence[PruningPoint]) -> Figure:
    figure = Figure(figsize=(7, 6), dpi=130, layout="constrained")
    accuracy, size = figure.subplots(2, sharex=True)
    places = [f"{point.confidence}" if point.confidence else "unpruned" for point in points]
    accuracy.plot(
        places, [100 * p.training_accuracy for p in points], "s--", color="grey", label="on the training rows"
    )
    accuracy.plot(places, [100 * p.accuracy for p in points], "o-", label="cross-validated")
    accuracy.set(ylabel="Accuracy (%)", title="J48 on Adult: what pruning does")
    accuracy.legend()
    size.bar_label(size.bar(places, [point.size for point in points], width=0.6), fmt="{:,.0f}")
    size.set(ylabel="Size of the tree (nodes)", xlabel="Pruning confidence (-C): smaller prunes more")
    size.margins(y=0.12)
    accuracy.grid(axis="y", alpha=0.3)
    return figure
