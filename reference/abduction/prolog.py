"""A framework as a Prolog program."""

import math
from collections.abc import Iterable, Iterator
from importlib.resources import files

from reference.abduction.atoms import ABOVE, Atoms, Cut, Interval, Value
from reference.abduction.framework import Framework
from reference.duce.prolog import atom
from reference.errors import InputError
from reference.numerals import exact


def to_prolog(framework: Framework) -> str:
    """The interpreter, and the framework as the facts that it works on. Save it as UTF-8."""
    if not framework.exclusive:
        raise InputError("The interpreter's explanations are minimal only for the rules of a tree.")
    interpreter = files(__package__).joinpath("interpreter.pl").read_text(encoding="utf-8")
    return "\n".join([interpreter, *_facts(framework), ""])


def _facts(framework: Framework) -> Iterator[str]:
    def test(name: str, allowed: frozenset[Value]) -> str:
        values = [value for value in framework.domains[name] if value in allowed]
        return (
            f"{atom(name)} = {atom(str(values[0]))}"
            if len(values) == 1
            else f"one_of({atom(name)}, {_list(values)})"
        )

    def tests(atoms: Atoms) -> str:
        return f"[{', '.join(test(*item) for item in atoms.items())}]"

    for name, values in framework.domains.items():
        yield f"domain({atom(name)}, {_list(values)})."
    for name, values in framework.domains.items():
        for value in values:
            if isinstance(value, Interval):
                yield f"interval({atom(name)}, {atom(str(value))}, {_end(value.low)}, {_end(value.high)})."
    yield ""
    yield from (f"path({rule.number}, {atom(rule.label)}, {tests(rule.body)})." for rule in framework.rules)
    yield ""
    yield from (f"denial({tests(denial)})." for denial in framework.denials)


def _list(values: Iterable[Value]) -> str:
    return f"[{', '.join(atom(str(value)) for value in values)}]"


def _end(cut: Cut) -> str:
    number, side = cut
    return "none" if math.isinf(number) else f"{'above' if side == ABOVE else 'below'}({exact(number)})"
