"""Stand-ins for the libraries that imported tests and their notebooks call, so that none need be installed."""

import functools
import re
import sys
import unittest
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any

MODULES = "otter", "client", "nose", "gradescope_utils"

Decorator = Callable[[Any], Any]


class Notebook:
    """Otter's and okpy's `Notebook`. A check runs the staff's tests there and then, and the rest does nothing."""

    run_tests: Callable[[str], None] = staticmethod(lambda _: None)

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def check(self, question: str, *_: object, **__: object) -> None:
        Notebook.run_tests(PurePath(question).name.removesuffix(".py"))

    grade = check

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *_, **__: None


def install() -> None:
    """In the server, before any library could import the real ones."""
    _module("otter", Notebook=Notebook)
    _module("otter.test_files", test_case=lambda *_, **__: lambda function: function)
    _module("client.api.notebook", Notebook=Notebook)
    _module("client.api.assignment", load_assignment=Notebook)
    _module("nose.tools", **_nose_tools())
    _module(
        "gradescope_utils.autograder_utils.decorators",
        weight=functools.partial(_label, "weight"),
        number=functools.partial(_label, "number"),
        visibility=functools.partial(_label, "visibility"),
        hide_errors=lambda val="Test failed": _label("hide_errors", val),
        tags=lambda *tags: _label("tags", tags),
        partial_credit=lambda weight: _giving("set_score", "score", weight=weight),
        leaderboard=lambda column_name, sort_order="desc": _giving(
            "set_leaderboard_value", "leaderboard", column=1
        ),
    )
    _module("gradescope_utils.autograder_utils.files", check_submitted_files=_missing, SUBMISSION_BASE=".")


def _module(name: str, **members: object) -> ModuleType:
    module = sys.modules.setdefault(name, ModuleType(name))
    vars(module).update(members, __path__=[])
    parent, _, last = name.rpartition(".")
    if parent:
        setattr(_module(parent), last, module)
    return module


def _nose_tools() -> dict[str, Any]:
    case = unittest.TestCase()
    names = (name for name in dir(case) if re.fullmatch("assert[A-Z][A-Za-z]+", name))
    tools = {re.sub("[A-Z]", lambda big: f"_{big[0].lower()}", name): getattr(case, name) for name in names}

    def raises(*errors: type[BaseException]) -> Decorator:
        return lambda function: functools.wraps(function)(
            functools.partial(case.assertRaises, errors, function)
        )

    return tools | {
        "eq_": case.assertEqual,
        "ok_": case.assertTrue,
        "raises": raises,
        "assert_equals": case.assertEqual,
        "assert_not_equals": case.assertNotEqual,
        "assert_almost_equals": case.assertAlmostEqual,
    }


def _label(name: str, val: object) -> Decorator:
    def decorate(function: Any) -> Any:
        setattr(function, f"__{name}__", val)
        return function

    return decorate


GIVEN: dict[str, Any] = {}
"""What the running test has passed to `set_score` or `set_leaderboard_value`."""


def _giving(parameter: str, name: str, **labels: object) -> Decorator:
    def decorate(function: Any) -> Any:
        @functools.wraps(function)
        def test(*arguments: object, **options: object) -> object:
            return function(*arguments, **options, **{parameter: functools.partial(GIVEN.__setitem__, name)})

        vars(test).update({f"__{label}__": value for label, value in labels.items()})
        return test

    return decorate


def _missing(paths: Iterable[str], base: str = ".") -> list[str]:
    return [path for path in paths if not Path(path).exists()]
