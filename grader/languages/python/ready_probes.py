"""The sandbox's side of the ready probes in `probe.py`. Each takes the student's names, its settings and a case."""

import io
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

from grader.decoding import as_text

LONGEST_TEXT = 8_000_000


class NotThere(Exception):
    """A file that the work should have left is missing."""


def methods(work: Mapping[str, Any], settings: Sequence[str], *case: Any) -> Any:
    name, *steps = settings
    arguments = iter(case)
    result = made = _call(work[name], next(arguments))
    for step in steps:
        result = (
            getattr(made, step[1:]) if step.startswith(".") else _call(getattr(made, step), next(arguments))
        )
    return result


def printed(work: Mapping[str, Any], settings: Sequence[str], *case: Any) -> str:
    with redirect_stdout(io.StringIO()) as text:
        work[settings[0]](*case)
    return text.getvalue()[:LONGEST_TEXT]


def plots(work: Mapping[str, Any], settings: Sequence[str], *case: Any) -> list[Any]:
    """The function may show, save or close its figures, so each is noted as it is made."""
    kind, figures = import_module("matplotlib.figure").Figure, []
    make = kind.__init__

    def noting(figure: Any, *arguments: Any, **options: Any) -> None:
        make(figure, *arguments, **options)
        figures.append(figure)

    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    kind.__init__ = noting
    try:
        work[settings[0]](*case)
    finally:
        kind.__init__ = make
    return [
        axes
        for figure in figures
        for axes in figure.get_axes()
        if axes.has_data() and axes.get_label() != "<colorbar>"
    ]


def file(work: Mapping[str, Any], settings: Sequence[str]) -> str:
    """A file with another case in its name, or in a folder beneath, will do if it is the only one."""
    path = Path(settings[0])
    if not path.is_file():
        alike = [
            other
            for other in Path().rglob("*")
            if other.name.lower() == path.name.lower() and other.is_file()
        ]
        if len(alike) > 1:
            raise FileNotFoundError(f"any of {', '.join(sorted(map(str, alike))[:5])} may be {path}")
        if not alike:
            raise NotThere(f"{path} was not handed in, and the code did not write it")
        [path] = alike
    return as_text(path.read_bytes())


def _call(function: Callable[..., Any], arguments: Any) -> Any:
    return function(**arguments) if isinstance(arguments, dict) else function(*arguments)


READY: Mapping[str, Callable[..., Any]] = {probe.__name__: probe for probe in (methods, printed, plots, file)}
