"""Runs the learner, which is written in Prolog (start at ``learner/induce.pl``), on a task in Aleph's files."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from reference.errors import InputError
from reference.ilp.clauses import Clause
from reference.ilp.parsing import parse_clause, parse_clauses

LEARNER = Path(__file__).with_name("learner")
Stem: TypeAlias = str | PathLike[str]
Settings: TypeAlias = Mapping[str, object]


class Step(NamedTuple):
    """One search, beneath the bottom clause of one seed. ``clause`` is empty if none was good enough."""

    seed: str
    clause: str
    clauses_tried: int
    positives: int
    negatives: int
    positives_left: int


class Confusion(NamedTuple):
    """A theory's answers. A proof that was stopped, or raised an error, is ``unanswered`` and counts as wrong."""

    true_positives: int
    false_negatives: int
    false_positives: int
    true_negatives: int
    unanswered: int

    @property
    def accuracy(self) -> float:
        return (self.true_positives + self.true_negatives) / sum(self)


@dataclass(frozen=True)
class Induction:
    """``program`` is the theory as Prolog that loads, and ``plain`` is the same without operators."""

    program: str
    plain: str
    training: Confusion
    test: Confusion | None

    @property
    def theory(self) -> list[Clause]:
        return parse_clauses(self.plain)


def _print_warning(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


def induce(
    stem: Stem,
    settings: Settings | None = None,
    *,
    test: Stem | None = None,
    on_step: Callable[[Step], object] | None = None,
    on_warning: Callable[[str], object] = _print_warning,
) -> Induction:
    """Learn from ``stem.b``, ``stem.f`` and ``stem.n``, and score the theory on ``test.f`` and ``test.n``.

    ``settings``, such as ``{"noise": 2}``, take the place of those in the file.
    """
    program, plain, scores = [], [], {}
    for kind, fields in _events(stem, "induce", _without_suffix(test) if test else "", settings, on_warning):
        if kind == "clause":
            plain.append(fields[0])
            program += fields[1:]
        elif kind != "searched":
            scores[kind] = Confusion(*map(int, fields))
        elif on_step:
            on_step(Step(fields[0], fields[1].strip(), *map(int, fields[2:])))
    text = "".join(f"{line.rstrip()}\n" for line in program)
    return Induction(text, "\n".join(plain), scores["training"], scores.get("test"))


def bottom_clauses(
    stem: Stem,
    position: int = 1,
    settings: Settings | None = None,
    *,
    on_warning: Callable[[str], object] = _print_warning,
) -> list[Clause]:
    """The bottom clause of a positive example, counted from 1, for each ``modeh`` declaration that fits it."""
    events = _events(stem, "bottom", str(position), settings, on_warning)
    return [parse_clause(fields[0]).renamed() for _, fields in events]


def _events(
    stem: Stem, action: str, argument: str, settings: Settings | None, on_warning: Callable[[str], object]
) -> Iterator[tuple[str, list[str]]]:
    from reference.ilp.swipl import swipl

    pairs = [f"{name}={value}" for name, value in (settings or {}).items()]
    command = [str(swipl()), "-f", "none", "--no-packs", "--quiet", str(LEARNER / "command.pl"), "--"]
    command += [_without_suffix(stem), action, argument, *pairs]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8"
    ) as prolog:
        try:
            for line in prolog.stdout or ():
                kind, *fields = line.rstrip("\n").split("\t")
                if kind == "finished":
                    return
                if kind == "error":
                    raise InputError(fields[0])
                if kind == "fault":
                    raise RuntimeError(f"the learner raised {fields[0]}")
                if kind == "warning":
                    on_warning(fields[0])
                elif kind in ("searched", "clause", "training", "test"):
                    yield kind, fields
        finally:
            prolog.kill()
    raise RuntimeError("Prolog ended before the learner had finished")


def _without_suffix(stem: Stem) -> str:
    """A shell completes ``trains`` to ``trains.``, and people name one of the three files."""
    path = Path(stem)
    if path.suffix in (".b", ".f", ".n") and not Path(f"{path}.f").exists():
        return str(path.with_suffix(""))
    return str(path).removesuffix(".")
