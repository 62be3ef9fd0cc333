"""Duce's search with the consistent oracle, on the chess ending and on other tables.

No other Duce is to be had, so the peer is the assignment's model answer, which follows the definition
word for word. It is run only where it can finish. Needs GRADER_DATA.
"""

import os
import sys
from importlib.resources import files
from pathlib import Path

import numpy as np
from timing import timed

from reference.data import read_dataset
from reference.duce import Rule, closure, size
from reference.duce.oracles import Consistent
from reference.duce.prolog import parse_rules
from reference.duce.search import compress
from reference.duce.tables import rules_of
from specs.duce_search.solution import duce as literally


def by_the_definition(rules: list[Rule]) -> set[literally.Rule]:
    # It knows only plain symbols.
    names = {
        name: f"s{number}" for number, name in enumerate(sorted(set().union(*(r.symbols for r in rules))))
    }
    names |= {f"not({old})": f"not({new})" for old, new in names.items()}
    examples = [(names[rule.head], frozenset(map(names.__getitem__, rule.body))) for rule in rules]
    theory = set(examples)

    def oracle(_: str, inputs: list[literally.Rule], outputs: list[literally.Rule]) -> bool:
        nonlocal theory
        if accepted := literally.consistent(after := theory - set(inputs) | set(outputs), examples):
            theory = after
        return accepted

    return literally.search(theory, oracle)


def measure(name: str, rules: list[Rule], *, with_peer: bool = False) -> None:
    result, seconds = timed(lambda: compress(rules, Consistent(rules)))
    heads = {rule.head for rule in rules}
    checked = rules[:: 1 + len(rules) * len(result.theory) // 5_000_000]
    if any(closure(result.theory, rule.body) & heads != {rule.head} for rule in checked):
        sys.exit(f"On {name}, an example has lost its class or gained another.")
    line = f"{name:22} {len(result.start):5} rules, size {size(rules):6} -> {size(result.theory):4}"
    line += f", {len(result.steps):3} steps, {result.rejections:5} rejections, {seconds:7.3f} s"
    if with_peer:
        theory, slower = timed(lambda: by_the_definition(rules))
        line += f"; by the definition -> {literally.size(theory)}, {slower:.3f} s, {slower / seconds:.1f} times as long"
    print(line, flush=True)


def noisy_table(rows: int) -> list[Rule]:
    """Ten columns of three labels. Four decide the class, which is wrong in 5% of the rows."""
    random = np.random.default_rng(0)
    X = random.integers(0, 3, (rows, 10))
    y = ((X[:, 0] == 0) & (X[:, 1] > 0) | (X[:, 2] == 1) & (X[:, 3] == 2)) ^ (random.random(rows) < 0.05)
    classes = dict(zip(map(tuple, X.tolist()), y.tolist(), strict=True))  # No two rows contradict each other.
    return [
        Rule("y" if is_yes else "not(y)", (f"c{column}(v{value})" for column, value in enumerate(row)))
        for row, is_yes in classes.items()
    ]


def main() -> None:
    folder = (
        Path(os.environ.get("GRADER_DATA") or sys.exit("Set GRADER_DATA to the folder of data sets."))
        / "arff"
    )
    for name in "animals", "parity":
        text = (files("reference.duce") / "examples" / f"{name}.pl").read_text()
        measure(name, parse_rules(text), with_peer=True)
    measure("zoo", rules_of(read_dataset(folder / "zoo.arff", ignore=["animal"])), with_peer=True)
    chess = read_dataset(folder / "kr-vs-kp.arff")
    measure("kr-vs-kp, every 200th", rules_of(chess.take(np.arange(0, len(chess), 200))), with_peer=True)
    for name in "kr-vs-kp", "mushroom":
        measure(name, rules_of(read_dataset(folder / f"{name}.arff")))
    for rows in 1200, 12_000:
        measure(f"noisy, {rows:,} rows", noisy_table(rows))


if __name__ == "__main__":
    main()
