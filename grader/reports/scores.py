"""The scores that checks report, such as a held-out accuracy: their columns, and the class's ranking in each."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from grader.results import CheckResult, ScoreResult


def score_titles(checks: Iterable[CheckResult], taken: Iterable[str] = ()) -> dict[str, str]:
    """What each check's score is called, by the check's id. Titles differ from each other, and from those `taken`."""
    names = {c.id: f"{c.score.name} (public)" if c.public else c.score.name for c in checks if c.score}
    counts = Counter([*taken, *names.values()])
    return {check: name if counts[name] == 1 else f"{name} ({check})" for check, name in names.items()}


@dataclass
class Scores:
    """Those of a class."""

    _checks: dict[str, CheckResult] = field(default_factory=dict)
    _scores: dict[str, dict[str, ScoreResult]] = field(default_factory=dict)

    def add(self, student: str, checks: Iterable[CheckResult]) -> None:
        for check in checks:
            if check.score:
                self._checks.setdefault(check.id, check)
                self._scores.setdefault(check.id, {})[student] = check.score

    def columns(self, taken: Iterable[str] = ()) -> dict[str, Mapping[str, ScoreResult]]:
        """Each student's score, by its title."""
        return {
            title: self._scores[check] for check, title in score_titles(self._checks.values(), taken).items()
        }

    def rankings(self) -> dict[str, list[tuple[int, str, ScoreResult]]]:
        """For each title, the place, the student and the score, best first. Equal scores share a place."""
        rankings = {}
        for title, scores in self.columns().items():
            ordered = sorted(
                (score.value if score.lower_is_better else -score.value, student)
                for student, score in scores.items()
                if score.value is not None
            )
            places: dict[float, int] = {}
            rankings[title] = [
                (places.setdefault(value, place), student, scores[student])
                for place, (value, student) in enumerate(ordered, 1)
            ]
        return rankings
