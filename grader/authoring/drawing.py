"""Draws and shrinks cases. It is the only part of the engine that runs Hypothesis."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis.errors import NoSuchExample
from hypothesis.strategies import SearchStrategy

from grader.authoring.checks import Cases, Probe
from grader.errors import InputError

POOL_FACTOR = 5
"""How many more cases are drawn than are kept. Wrong samples are tried on all of them."""

TINIEST = 5


def smallest_first(cases: Iterable[str]) -> list[str]:
    """Distinct cases, in the order in which they are locked."""
    return sorted(set(cases), key=lambda case: (len(case), case))


def draw_pool(cases: Cases, probe: Probe) -> list[str]:
    """Many cases of a set, with the simplest that it has, smallest first."""
    drawn: list[str] = []

    def keep(case: str) -> bool:
        drawn.append(case)
        return False

    shrink(cases, probe, keep)
    return smallest_first([*drawn, *filter(None, [shrink(cases, probe, lambda _: True)])])


def draw_fresh(cases: Cases, probe: Probe, locked: Iterable[str]) -> list[str]:
    """About `count` more cases of a set, which are not locked. They are the same each time."""
    fewer = replace(cases, name=f"{cases.name}, fresh", count=max(cases.count // POOL_FACTOR, 1))
    return smallest_first(set(draw_pool(fewer, probe)) - set(locked))


def select(pool: list[str], count: int) -> list[str]:
    """The tiniest cases of a pool, and the rest of `count` spread evenly over its sizes."""
    tiniest, rest = pool[: min(TINIEST, count)], pool[min(TINIEST, count) :]
    wanted = min(count - len(tiniest), len(rest))
    return tiniest + [rest[(step + 1) * len(rest) // wanted - 1] for step in range(wanted)]


def shrink(cases: Cases, probe: Probe, fails: Callable[[str], bool]) -> str | None:
    """The simplest case that fails, if one in the set's pool does."""
    if not isinstance(cases.source, SearchStrategy):
        raise InputError(
            f"The cases '{cases.name}' are neither a list nor a Hypothesis strategy. Make them one."
        )
    how = settings(
        max_examples=POOL_FACTOR * cases.count,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        database=None,
        deadline=None,
    )
    try:
        return find(cases.source.map(probe.encode), fails, settings=how, random=Random(cases.name))
    except NoSuchExample:
        return None
