"""The two questions whose arguments are functions."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any


def search(work: Mapping[str, Any], size: int, scores: dict[Any, int], tenure: int, patience: int) -> Any:
    return work["tabu_search"](size, lambda term: scores[tuple(sorted(term))], tenure, patience)


def errs(learner: int, trained_on: Iterable[int], row: int) -> bool:
    """Whether a made-up learner gets a row wrong. It knows its training rows, and errs by lot on the others."""
    known = sorted(trained_on)
    return row not in known and zlib.adler32(repr((row, known, row)).encode()) // 7 % 11 < 2 + 4 * learner


def experiment(work: Mapping[str, Any], labels: list[str]) -> dict[str, Any]:
    """Row i is ``[i]``. Each learner notes the rows and labels that it was trained on."""
    seen: list[set[tuple[tuple[int, str], ...]]] = [set(), set()]

    def made_up(learner: int) -> Callable[[Any, Any], Callable[[Any], str]]:
        def learn(rows: Any, given: Any) -> Callable[[Any], str]:
            numbers = [int(row[0]) for row in rows]
            seen[learner].add(tuple(sorted(zip(numbers, map(str, given), strict=True))))

            def predict(row: Any) -> str:
                truth = labels[int(row[0])]
                return min(set(labels) - {truth}) if errs(learner, numbers, int(row[0])) else truth

            return predict

        return learn

    result = work["five_by_two"]([[i] for i in range(len(labels))], list(labels), made_up(0), made_up(1))
    return {"result": result, "trained": [sorted(each) for each in seen]}
