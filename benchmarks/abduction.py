"""Queries on J48's tree for Adult: ours beside the exported program in SWI-Prolog. Needs GRADER_DATA."""

import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from math import prod
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from timing import timed

from grader.languages.prolog.install import find_swipl
from reference.abduction import Evidence, Framework, changes, classify, to_prolog
from reference.c45.learner import learn_j48
from reference.data import read_dataset
from reference.duce.prolog import atom

CONSTRAINTS = [
    "age<21 -> marital-status=Never-married",
    "sex=Male,relationship=Wife",
    "sex=Female,relationship=Husband",
]
QUERIES = 100


def each(work: Callable[[Any], Any], inputs: Sequence[Any]) -> tuple[list[Any], float]:
    """The results, and the mean milliseconds of processor time."""
    results, took = timed(list, map(work, inputs))
    return results, 1000 * took / len(inputs)


def main() -> None:
    folder = Path(os.environ.get("GRADER_DATA") or sys.exit("Set GRADER_DATA to the folder of data sets."))
    data = read_dataset(folder / "adult" / "adult.data")
    [framework], building = each(lambda tree: Framework.of(tree, data, CONSTRAINTS), [learn_j48(data).tree])
    print(f"The framework has {len(framework.rules)} rules, and takes {building:.0f} ms to build.")

    os.environ.update(find_swipl().environment)
    from pyswip import Prolog

    with tempfile.TemporaryDirectory() as scratch:
        (program := Path(scratch) / "adult.pl").write_text(to_prolog(framework), encoding="utf-8")
        Prolog.consult(program)

    def count_in_prolog(row: dict[str, Any]) -> int:
        given = ", ".join(f"{atom(n)} = {atom(v) if isinstance(v, str) else v}" for n, v in row.items())
        [solution] = Prolog.query(f"aggregate_all(count, explain([{given}], _, _), N)")
        return int(solution["N"])

    random, evidence, names = Random(1), Evidence(data), list(framework.domains)
    totals = [row for row in data.take(np.arange(2 * QUERIES)).rows() if None not in row.values()][:QUERIES]
    for missing in 0, 2, 4, 7, 14:
        rows = [{name: row[name] for name in random.sample(names, len(names) - missing)} for row in totals]
        verdicts, ours = each(lambda row: classify(framework, row), rows)
        _, scoring = each(evidence.scores, verdicts)
        line = (
            f"{missing:2} values missing: {ours:5.2f} ms to explain both classes, {scoring:5.2f} ms to score"
        )
        if missing <= 4:  # With more, Prolog has millions of ground explanations to list.
            counts, theirs = each(count_in_prolog, rows)
            found = [[e for answer in v.answers.values() for e in answer.explanations] for v in verdicts]
            if counts != [sum(prod(map(len, e.assumed.values())) for e in each) for each in found]:
                sys.exit("Prolog and Python do not agree.")
            line += f"; Prolog {theirs:.2f} ms, {theirs / ours:.1f} times as long"
        print(line, flush=True)
    rows = [{name: row[name] for name in names} for row in totals]
    _, changing = each(lambda row: changes(framework, row, ">50K"), rows)
    print(f"What to change for >50K: {changing:.2f} ms")


if __name__ == "__main__":
    main()
