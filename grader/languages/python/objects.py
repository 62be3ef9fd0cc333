"""What some objects cross the sandbox's wall as: functions on the way in, and dataclasses and plots on the way out."""

import math
from dataclasses import dataclass
from importlib import import_module
from typing import Any

MODULES = {"np": "numpy", "pd": "pandas", "torch": "torch"}


@dataclass(frozen=True)
class Expression:
    """In a case, a value that is built inside the sandbox, such as a function to pass in, or a tensor.

    A report shows its source. If it is a function, a judge can call it.

    Args:
        source: A Python expression. It may use `math`, `np`, `pd` and `torch`.

    Example:
        >>> from grader.python import Expression
        >>> Expression("lambda x: math.sqrt(x) + 1")(9)
        4.0
    """

    source: str

    def __repr__(self) -> str:
        return self.source

    def __call__(self, *arguments: Any) -> Any:
        return self.value()(*arguments)

    def value(self) -> Any:
        modules = {
            name: import_module(module) for name, module in MODULES.items() if f"{name}." in self.source
        }
        return eval(self.source, {"math": math, **modules})


class Record(dict[str, Any]):
    """A student's dataclass, or the axes of a plot, as the judge gets it. Its fields are items and attributes.

    Example:
        >>> from grader.python import Record
        >>> node = Record(feature="wind", depth=2)
        >>> node.feature, node["depth"]
        ('wind', 2)
    """

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def plot_data(axes: Any) -> dict[str, Any]:
    """What Matplotlib's axes show."""
    legend = axes.get_legend()
    bars = [bar for container in axes.containers for bar in container if hasattr(bar, "get_height")]
    return {
        "title": axes.get_title() or axes.figure.get_suptitle(),
        "xlabel": axes.get_xlabel(),
        "ylabel": axes.get_ylabel(),
        "xscale": axes.get_xscale(),
        "yscale": axes.get_yscale(),
        "legend": [text.get_text() for text in legend.get_texts()] if legend else [],
        "lines": [line.get_xydata() for line in axes.get_lines()],
        "points": [
            each.get_offsets() for each in axes.collections if type(each).__name__ == "PathCollection"
        ],
        "bars": [(bar.get_x() + bar.get_width() / 2, bar.get_height()) for bar in bars],
        "images": [image.get_array() for image in axes.get_images()],
    }
