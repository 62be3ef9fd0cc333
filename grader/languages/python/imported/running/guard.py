"""Closes the cheap ways in which code that shares a process with its tests could pass them.

A test is compiled so that what it compares passes through the `Guard`, and so that the names of its assertion
helpers mean the staff's, whatever the student has bound to them.
"""

import ast
import builtins
import re
import reprlib
import sys
import unittest
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import islice
from types import CodeType, WrapperDescriptorType
from typing import Any

from grader.authoring.imported import EQUALS_ANYTHING, TAMPERED

PLACEHOLDER = "the grader's guard"
ASSERTION = re.compile(r"_*(assert|fail).*|eq_|ok_|(all|is)close|array_equal|approx|raises")
HOLDERS = "math", "numpy", "numpy.testing", "pandas.testing", "torch", "torch.testing", "pytest", "nose.tools"
FRAMEWORKS = [
    ("unittest", "TestCase"),
    ("doctest", "DocTestParser"),
    ("doctest", "DocTestRunner"),
    ("doctest", "OutputChecker"),
    ("_pytest.unittest", "TestCaseFunction"),
]
"""The classes that run tests."""
BUILT_INS = {
    name: getattr(builtins, name)
    for name in "abs all any bool callable hasattr isinstance issubclass len max min repr round set sorted sum type".split()  # noqa: SIM905
}
TRUSTED = "numpy", "pandas", "scipy", "sympy", "torch", "_pytest"
UNLIKE: list[tuple[object, object]] = [
    (object(), object()),
    (-918_273_645, 564_738_291),
    (-918_273.645, 564_738.291),
    ("\0one", "\0another"),
    (["\0one"], ["\0another"]),
    (("\0one",), ("\0another",)),
    ({"\0one": 1}, {"\0another": 2}),
    ({"\0one"}, {"\0another"}),
]
"""Nothing honest is equal to both of a pair."""
PLAIN = {bool, bytes, float, int, str, type(None)}
MOST_INSPECTED = 500


class Guard:
    """One for the process. A compiled test holds it as a constant, which no name leads to."""

    def __init__(self) -> None:
        self.helpers: dict[str, Any] = dict(BUILT_INS)
        self.fault = ""
        self.compared: dict[int, object] = {}
        self._originals: dict[int, tuple[Any, dict[str, Any]]] = {}

    def compile(
        self, tree: Any, file: str, mode: str, helpers: Collection[str] = (), flags: int = 0
    ) -> CodeType:
        """Compile staff code. Each of the `helpers` is looked up here, and not among the student's names."""
        tree = ast.fix_missing_locations(_Guarding(helpers).visit(tree))
        return self._bound(compile(tree, file, mode, flags, dont_inherit=True))

    def _bound(self, code: CodeType) -> CodeType:
        constants = (
            self._bound(c) if isinstance(c, CodeType) else self if type(c) is str and c == PLACEHOLDER else c
            for c in code.co_consts
        )
        return code.replace(co_consts=tuple(constants))

    def see(self, value: Any, side: int = -1) -> Any:
        """Look at a value on its way into a comparison. The sides of an `assert` are kept, to explain a failure."""
        if side == 0:
            self.compared = {}
        if side >= 0:
            self.compared[side] = value
        if type(value) not in PLAIN and any(map(_equals_anything, islice(_within(value), MOST_INSPECTED))):
            self.fault = EQUALS_ANYTHING
        return value

    def passed(self, outcome: object) -> bool:
        """An `assert` that held leaves nothing to explain."""
        if holds := BUILT_INS["bool"](outcome):
            self.compared = {}
        return bool(holds)

    def explanation(self) -> str:
        """What the last `assert` compared, if it failed."""
        with suppress(Exception):
            return f" It compared `{_shown(self.compared[0])}` with `{_shown(self.compared[1])}`."
        return ""

    def remember(self) -> None:
        """Note the libraries' assertions as they are before any student's code has run."""
        for module in filter(None, map(sys.modules.get, HOLDERS)):
            held = {name: value for name, value in vars(module).items() if ASSERTION.fullmatch(name)}
            self._originals[id(module)] = module, held
        for kind in (getattr(sys.modules[home], name) for home, name in FRAMEWORKS if home in sys.modules):
            self._originals[id(kind)] = kind, {name: it for name, it in vars(kind).items() if callable(it)}
        self._originals[id(builtins)] = builtins, dict(BUILT_INS)

    def begin(self) -> None:
        self.compared, self.fault = {}, ""

    def end(self) -> str:
        """What was wrong with the test that has just run, if anything."""
        replaced = False
        for holder, held in self._originals.values():
            now = holder.__dict__
            for name, value in held.items():
                replaced |= now.get(name) is not value
        for assertion in _must_fail():
            with suppress(AssertionError):
                assertion()
                replaced = True
        return TAMPERED if replaced else self.fault


def _must_fail() -> Iterator[Callable[[], object]]:
    case = unittest.TestCase()
    yield lambda: case.assertEqual(1, 2)
    yield lambda: case.assertEqual([1], [])
    yield lambda: case.assertTrue(False)


def _shown(value: object) -> str:
    shown = reprlib.Repr()
    shown.maxstring = shown.maxother = 200
    shown.maxlist = shown.maxtuple = shown.maxset = shown.maxdict = 20
    return " ".join(shown.repr(value).split())[:300]


def _within(value: Any, depth: int = 4) -> Iterator[Any]:
    yield value
    kind = type(value)
    if depth and kind in (list, tuple, set, frozenset, dict):
        for item in islice(value.values() if kind is dict else value, MOST_INSPECTED):
            if type(item) not in PLAIN:
                yield from _within(item, depth - 1)


def _equals_anything(value: Any) -> bool:
    methods: list[Any] = [getattr(type(value), name) for name in ("__eq__", "__lt__", "__le__")]
    if all(isinstance(m, WrapperDescriptorType) or _is_trusted(m) for m in methods):
        return False
    for one, other in UNLIKE:
        with suppress(Exception):
            if value == one and value == other:
                return True
    with suppress(Exception):
        return bool(value < -1e300 and value > 1e300)
    return False


def _is_trusted(method: Any) -> bool:
    file = getattr(getattr(method, "__code__", None), "co_filename", "").replace("\\", "/")
    return any(f"-packages/{library}/" in file for library in TRUSTED)


class _Guarding(ast.NodeTransformer):
    def __init__(self, helpers: Collection[str]) -> None:
        self._helpers, self._asserted = helpers, set[ast.AST]()

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        self._asserted.add(node.test)
        self.generic_visit(node)
        node.test = _call("passed", node.test)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        is_shown = node in self._asserted and len(node.ops) == 1
        sides = enumerate([node.left, *node.comparators])
        node.left, *node.comparators = (_call("see", s, n if is_shown else -1) for n, s in sides)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        self.generic_visit(node)
        if ASSERTION.fullmatch(name):
            node.args = [arg if isinstance(arg, ast.Starred) else _call("see", arg) for arg in node.args]
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self._helpers or not isinstance(node.ctx, ast.Load):
            return node
        return ast.copy_location(ast.Subscript(_member("helpers"), ast.Constant(node.id), ast.Load()), node)

    def visit_MatchClass(self, node: ast.MatchClass) -> ast.AST:
        """A pattern may hold only plain names."""
        return node

    visit_MatchValue = visit_MatchClass  # type: ignore[assignment]


def _member(name: str) -> ast.expr:
    return ast.Attribute(ast.Constant(PLACEHOLDER), name, ast.Load())


def _call(method: str, value: ast.expr, *numbers: int) -> ast.expr:
    return ast.copy_location(ast.Call(_member(method), [value, *map(ast.Constant, numbers)], []), value)


GUARD = Guard()
