"""What to change in an instance for it to have another class."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from reference.abduction.atoms import Atoms, without
from reference.abduction.consistency import tries, violated
from reference.abduction.framework import Framework, Given, Rule
from reference.errors import InputError
from reference.names import match


@dataclass(frozen=True)
class Change:
    """After any pick from the `new` values, the `rule` fires and no denial is violated."""

    rule: Rule
    new: Atoms


def changes(framework: Framework, given: Given, label: str) -> list[Change]:
    """Every change that gives the class, unless changing only some of its attributes can.

    Those of fewest attributes come first. Every attribute that a rule or a denial tests must be given.
    """
    instance, label = framework.instance(given), match(label, framework.classes, "class")
    tested = set().union(*(rule.body for rule in framework.rules), *framework.denials)
    if lacking := [name for name in framework.domains if name in tested and name not in instance]:
        raise InputError(f"What to change depends on every value. Give {', '.join(lacking)} too.")
    found: list[Change] = []
    waiting: list[tuple[int, int, Change, Atoms]] = []
    serial = count()

    def consider(rule: Rule, region: Atoms) -> None:
        """To get into a region of instances, change just the values that lie outside it."""
        new = {
            name: values for name, values in region.items() if name in tested and not instance[name] <= values
        }
        heappush(waiting, (len(new), next(serial), Change(rule, new), region))

    for rule in framework.rules:
        if rule.label == label:
            consider(rule, {**framework.everything, **rule.body})
    for _ in tries():
        if not waiting:
            break
        *_, change, region = heappop(waiting)
        if any(smaller.new.keys() < change.new.keys() for smaller in found):
            continue
        if (denial := violated({**instance, **change.new}, framework.denials)) is None:
            found.append(change)
        else:
            for repaired in without(region, denial):
                consider(change.rule, repaired)
    return sorted(found, key=lambda change: _declared_order(change, framework))


def _declared_order(change: Change, framework: Framework) -> tuple[int, list[int], list[int]]:
    names = list(framework.domains)
    firsts = [min(map(framework.domains[name].index, values)) for name, values in change.new.items()]
    return len(change.new), list(map(names.index, change.new)), firsts
