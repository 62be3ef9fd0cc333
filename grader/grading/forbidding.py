"""A question whose answer uses a name that it forbids loses its marks."""

from dataclasses import replace
from fractions import Fraction

from grader.languages.language import Use
from grader.results import Blame, CheckResult, Failure, FileResult, Mistake, Outcome

FORBIDDEN = Mistake(
    "uses a forbidden name", "Write this part yourself. You may use the name elsewhere, to test your answer."
)
LONGEST_LINE = 200


def with_use(result: CheckResult, use: Use, file: FileResult) -> CheckResult:
    """A check's result, given a use in its question. One that is not certain leaves the marks that it earned pending."""
    place = f"cell {use.cell}, line {use.line}" if use.cell else f"line {use.line}"
    where = (
        f"{place} of {use.file or file.taken}: `{_line(use, file)}`" if use.line else use.file or file.taken
    )
    if use.is_certain:
        failure = Failure(
            f"{result.question} may not use `{use.name}`, and this answer does, in {where}",
            mistake=FORBIDDEN,
            blame=Blame(use.file, use.cell, use.line, use.line, f"This uses `{use.name}`.")
            if use.line
            else None,
        )
        score = result.score and replace(result.score, value=None)
        return replace(
            result,
            outcome=Outcome.FAILED,
            earned=Fraction(),
            failures=(failure,),
            reason="",
            wrong_cases=0,
            score=score,
        )
    if result.outcome is Outcome.PENDING or (result.outcome is Outcome.FAILED and not result.earned):
        return result
    reason = f"Needs manual marking: {result.question} may not use `{use.name}`, and this answer may do so, in {where}"
    return replace(result, outcome=Outcome.PENDING, earned=Fraction(), reason=reason)


def _line(use: Use, file: FileResult) -> str:
    if use.file:
        source = next((helper.source for helper in file.helpers if helper.name == use.file), "")
    else:
        source = file.cells[use.cell - 1].source if use.cell else file.source
    return "".join(source.split("\n")[use.line - 1 : use.line]).strip().replace("`", "'")[:LONGEST_LINE]
