"""The probes of Python: ready ones, and `custom` for a function of the assignment's `probes.py`."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import Formatter
from typing import Any

from grader.authoring.checks import Wrong
from grader.languages.python.objects import Expression
from grader.languages.python.values import dump, is_instance, load, load_case
from grader.results import NOT_WRITTEN, Mistake

TROUBLES = {
    "error": ("It raised {}", Mistake("raises an error")),
    "stopped": ("It had to be stopped: {}.", Mistake("has to be stopped")),
    "undefined": ("{}", Mistake("answer not defined", is_unanswered=True)),
}


@dataclass(frozen=True)
class Trouble:
    """In place of an answer: why there is none."""

    kind: str
    detail: str

    def __bool__(self) -> bool:
        return False


@dataclass(frozen=True)
class PythonProbe:
    """Make one with the functions below. A case is a tuple of arguments."""

    kind: str
    name: str
    names: tuple[str, ...]
    """The student's names that the answer depends on."""
    shown_as: str = ""
    settings: tuple[str, ...] = ()
    """For one of `ready_probes`."""
    language = "python"

    def encode(self, case: Sequence[Any]) -> str:
        if not isinstance(case, tuple | list):
            raise TypeError(f"A case of {self.name} is a tuple of its arguments, not {case!r}.")
        if self.kind == "methods":
            calls = [step for step in self.settings if not step.startswith(".")]
            if len(case) != len(calls) or not all(isinstance(part, tuple | dict) for part in case):
                raise TypeError(
                    f"A case of {self.name} has a tuple of arguments, or a dictionary, for each of {', '.join(calls)}; "
                    f"not {case!r:.200}."
                )
        if '"$":"opaque"' in (text := dump(list(case))):
            raise TypeError(f"A case of {self.name} must be plain data, and this is not: {case!r:.200}")
        return text

    def decode(self, text: str) -> tuple[Any, ...]:
        return load_case(text)

    def read(self, reply: str) -> Any:
        kind, _, detail = reply.partition(" ")
        if kind == "value":
            return load(detail)
        return Trouble(kind, detail) if kind in TROUBLES else Trouble("stopped", "it garbled its answers")

    def query(self, case: Sequence[Any]) -> str:
        if self.kind in ("function", "printed", "plots"):
            return _call(self.name, case)
        if self.kind != "methods":
            return _Query().format(self.shown_as, *case)
        name, *steps = self.settings
        arguments = iter(case)
        lines = [f"model = {_call(name, next(arguments))}"]
        lines += [
            f"model{step}" if step.startswith(".") else _call(f"model.{step}", next(arguments))
            for step in steps
        ]
        return "\n".join(lines)

    def show(self, answers: Any) -> str:
        if isinstance(answers, Trouble):
            return "(an error)" if answers.kind == "error" else "(no answer)"
        if self.kind in ("printed", "file") and isinstance(answers, str):
            return answers[:500] or "(nothing)"
        return _pretty(answers, max_width=44, indent_size=2, max_length=50, max_string=500, max_depth=20)

    def trouble(self, answers: Any) -> Wrong | None:
        if not isinstance(answers, Trouble):
            return None
        sentence, mistake = TROUBLES[answers.kind]
        if answers.kind == "error" and answers.detail.startswith("NotImplementedError"):
            mistake = NOT_WRITTEN
        return Wrong(sentence.format(answers.detail), mistake=mistake)


class _Query(Formatter):
    """Lays out a long part of a case over several lines."""

    def format_field(self, value: Any, spec: str) -> str:
        is_container = isinstance(value, list | tuple | dict) and not spec
        return _source(value) if is_container else format(value, spec)


def _call(name: str, arguments: Sequence[Any] | dict[str, Any]) -> str:
    if isinstance(arguments, dict):
        texts = [f"{key}={_source(value)}" for key, value in arguments.items()]
    else:
        texts = [_source(argument) for argument in arguments]
    if len(one_line := ", ".join(texts)) < 80:
        return f"{name}({one_line})"
    return f"{name}(\n    " + ",\n".join(texts).replace("\n", "\n    ") + ",\n)"


def _source(value: object) -> str:
    """A part of a case as Python that makes it. An array's or a table's own `repr` is rounded, and cannot be pasted."""
    return _pretty(_typed_out(value), max_width=100)


def _typed_out(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_typed_out, value))
    if type(value) is dict:
        return {key: _typed_out(item) for key, item in value.items()}
    if is_instance(value, "numpy", "ndarray"):
        return Expression(
            f"np.array({_source(value.tolist())})" if value.size else f"np.empty({value.shape})"
        )
    for kind in (kind for kind in ("Series", "DataFrame") if is_instance(value, "pandas", kind)):
        labels, content = value.index.tolist(), value.tolist() if kind == "Series" else value.to_dict("list")
        index = "" if labels == list(range(len(labels))) else f", index={labels!r}"
        return Expression(f"pd.{kind}({_source(content)}{index})")
    return value


def _pretty(value: object, **layout: Any) -> str:
    from rich.pretty import pretty_repr  # Only a failure needs it.

    return pretty_repr(value, **layout)


def function(name: str) -> PythonProbe:
    """A probe that calls the student's function with a case's arguments. The judge gets what it returns.

    Args:
        name: The function's name.

    Example:
        >>> from grader.python import function
        >>> print(function("entropy").query((["yes", "no"],)))
        entropy(['yes', 'no'])
    """
    return PythonProbe("function", name, (name,))


def variable(*names: str) -> PythonProbe:
    """A probe that reads variables after the student's code has run. Its one case is `()`.

    Args:
        *names: The variables. The judge gets the value of one, or a tuple of the values of several.

    Example:
        >>> from grader.python import variable
        >>> print(variable("tree", "accuracy").query(()))
        tree, accuracy
    """
    return PythonProbe("variable", ", ".join(names), names, ", ".join(names))


def methods(name: str, *steps: str) -> PythonProbe:
    """A probe that builds the student's class and calls its methods in turn. The judge gets the last result.

    A case has the arguments of the class and of each method: a tuple, or a dictionary of keywords.

    Args:
        name: The class's name.
        *steps: The methods' names. A step such as `".weights"` reads an attribute, and takes no arguments.

    Example:
        >>> from grader.python import methods
        >>> print(methods("KNN", "fit", "predict").query(({"k": 1}, ([[0]], ["a"]), ([[2]],))))
        model = KNN(k=1)
        model.fit([[0]], ['a'])
        model.predict([[2]])
    """
    return PythonProbe("methods", name, (name,), settings=(name, *steps))


def printed(name: str) -> PythonProbe:
    """A probe that calls the student's function. The judge gets the text that it prints.

    Args:
        name: The function's name.

    Example:
        >>> from grader.python import printed
        >>> print(printed("count_down").query((3,)))
        count_down(3)
    """
    return PythonProbe("printed", name, (name,), settings=(name,))


def plots(name: str) -> PythonProbe:
    """A probe that calls the student's function. The judge gets a `Record` for each of the axes that it draws on.

    A record has `title`, `xlabel`, `ylabel`, `xscale`, `yscale`, `legend`, `lines` and `points` (arrays of x
    and y), `bars` (the middle and height of each) and `images`. Figures that were shown or closed count too.

    Args:
        name: The function's name.

    Example:
        >>> from grader.python import plots
        >>> print(plots("plot_losses").query(([3, 1, 0.5],)))
        plot_losses([3, 1, 0.5])
    """
    return PythonProbe("plots", name, (name,), settings=(name,))


def file(name: str) -> PythonProbe:
    """A probe that reads a text file which the student handed in, or which their code wrote. Its one case is `()`.

    Args:
        name: The file's name. Other capitals, or a place in a subfolder, are accepted if only one file fits.

    Example:
        >>> from grader.python import file
        >>> print(file("predictions.csv").query(()))
        open('predictions.csv').read()
    """
    shown = f"open({name!r}).read()".replace("{", "{{").replace("}", "}}")
    return PythonProbe("file", name, (), shown, (name,))


def custom(name: str, *, uses: Sequence[str], query: str) -> PythonProbe:
    """A probe that runs a function of your own in the sandbox. The judge gets what it returns.

    Args:
        name: A function in the assignment's `probes.py`. It is called as `name(work, *case)`, where `work` maps
            the student's names to their values.
        uses: The names that the student must have defined.
        query: What a report tells the student to run, with `{0}` and so on for the parts of the case.

    Example:
        >>> from grader.python import custom
        >>> probe = custom("round_trip", uses=["encode", "decode"], query="decode(encode({0}))")
        >>> print(probe.query(([1, 2],)))
        decode(encode([1, 2]))
    """
    return PythonProbe("custom", name, tuple(uses), query)
