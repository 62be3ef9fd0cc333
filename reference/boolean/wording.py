"""Terms in the words of the data set, for a person to read."""

from itertools import groupby

from reference.boolean.candidates import UNKNOWN, Discriminant
from reference.boolean.mapping import Mapping
from reference.boolean.terms import Term


def describe(term: Term, mapping: Mapping) -> str:
    """One condition for each attribute, as in ``30 < age <= 50 and job not in {clerk, cook}``."""
    tests = [(mapping.discriminants[literal // 2], literal % 2 == 0) for literal in term]
    conditions = []
    for (_, is_cut), group in groupby(tests, key=lambda test: (test[0].column, test[0].is_cut)):
        members = list(group)
        passed, failed = [d for d, holds in members if holds], [d for d, holds in members if not holds]
        conditions.append(_interval(passed, failed) if is_cut else _labels(passed, failed))
    return " and ".join(conditions)


def _interval(passed: list[Discriminant], failed: list[Discriminant]) -> str:
    if not failed:
        return str(passed[-1])
    upper = f"{failed[0].attribute.name} <= {failed[0].operand}"
    return f"{passed[-1].operand} < {upper}" if passed else upper


def _labels(passed: list[Discriminant], failed: list[Discriminant]) -> str:
    if passed:
        return str(passed[0])
    attribute, others = failed[0].attribute, [d.operand for d in failed]
    if len(others) > 1:
        return f"{attribute.name} not in {{{', '.join(others)}}}"
    if len(attribute.labels) == 2 and failed[0].stand_in != UNKNOWN:
        return f"{attribute.name} = {attribute.labels[1 - int(failed[0].value)]}"
    return f"{attribute.name} != {others[0]}"


def footnotes(mapping: Mapping, conflicts: int) -> str:
    """What a reader of patterns should know about the bits beneath them."""
    text = f"\nDiscriminants: {len(mapping)}, at consistency level {mapping.level}\n"
    if conflicts:
        text += f"Rows whose bits occur in another class too: {conflicts} (the outnumbered are left out)\n"
    return text
