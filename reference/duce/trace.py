"""The search, in words."""

from collections.abc import Iterator, Sequence

from reference.duce.candidates import Operator
from reference.duce.rules import Rule, size, symbol
from reference.duce.search import Compression, Step

SHOWN = 6


def headline(step: Step) -> str:
    return f"{step.operator} of {len(step.inputs)} rules saves {step.saving}"


def question(step: Step) -> str:
    """What the oracle is shown: all the rules that generalise, or the definition that wants a name."""
    if step.invented:
        shown = [rule for rule in step.outputs if symbol(rule.head) == step.invented]
        asked = _listed("  ", shown, 4 * SHOWN)
    else:
        asked = _listed("+ ", step.new_rules, None)
    lines = [f"{headline(step).capitalize()}.", *_listed("- ", step.old_rules, SHOWN)]
    return "\n".join([*lines, "What is this called?" if step.invented else "Is this true?", *asked])


def traced(step: Step, shown: int | None = SHOWN) -> str:
    """A step, with up to `shown` of the rules that it takes out, and of those that it puts in."""
    new = step.new_rules
    if step.operator is Operator.INTER_CONSTRUCTION:  # Its definition comes last, and is the rule to see.
        new = new[-1:] + new[:-1]
    lines = [*_listed("   - ", step.old_rules, shown), *_listed("   + ", new, shown)]
    return "\n".join([f"{headline(step)}, leaving {step.size}", *lines])


def summary(result: Compression) -> Iterator[str]:
    before, after = size(result.start), size(result.theory)
    yield (
        f"Size: {before} -> {after}, {1 - after / max(before, 1):.1%} smaller. "
        f"Rules: {len(result.start)} -> {len(result.theory)}. "
        f"Accepted: {len(result.steps)}. Rejected: {result.rejections}."
    )
    if result.capped:
        yield "The cap on common parts was reached, so some steps may not have been the best."
    if result.stopped:
        yield "The oracle stopped the search before its end."


def _listed(prefix: str, rules: Sequence[Rule], most: int | None) -> list[str]:
    if most is None or len(rules) <= most:
        return [f"{prefix}{rule}" for rule in rules]
    return [*_listed(prefix, rules[: most - 1], None), f"{prefix}and {len(rules) - most + 1} more"]
