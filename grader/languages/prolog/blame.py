"""Finds the clause that gave a wrong answer, or the goal at which a call finally failed. `tracing.pl` runs the call."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from grader.execution.sandbox.policy import without_work_folder
from grader.execution.workspace import Workspace
from grader.languages.language import FailedCase
from grader.languages.prolog.answers import Answers, Ending, PrologProbe
from grader.languages.prolog.printing import as_printed
from grader.languages.prolog.probe import Goal, Predicate, goal
from grader.languages.prolog.state import keeps_state
from grader.languages.prolog.terms import Opaque, Term, Variable, subterms, write
from grader.languages.prolog.tokens import last_line_of_clause
from grader.languages.runner import Batch, Runner
from grader.results import Blame, FileResult

WORDS = {
    "answer": "This clause gave the answer `{}`.",
    "answers": "These clauses gave the answer `{}`.",
    "another": "On backtracking, this clause was tried too, and led to `{}`.",
    "failure": "The call got furthest in this clause, and failed at `{}`.",
    "unmatched": "No clause matches `{}`. This is the first of them.",
    "error": "The error came from `{}`, in this clause.",
    "loop": "It was still running in this clause, at `{}`.",
    "cycle": "This clause calls `{}` while that very goal is being solved, so it never ends.",
}
ENDINGS = {"error": Ending.ERROR, "loop": Ending.RUNAWAY, "cycle": Ending.RUNAWAY}
LONGEST_GOAL = 200


def blame(
    cases: Sequence[FailedCase], file: FileResult, workspace: Workspace, runner: Runner
) -> list[Blame | None]:
    """All the cases are traced in one run. One that had to be killed is not run again."""
    answers = {case: cast(PrologProbe, case.probe).read(case.reply) for case in cases}
    batches = {
        case: _traced(case)
        for case, its in answers.items()
        if its.ending not in (Ending.STOPPED, Ending.UNDEFINED)
    }
    replies = runner.run(workspace, list(batches.values())).replies if batches else {}
    found = {}
    for case, batch in batches.items() if replies else ():
        for (finding,) in batch.probe.read(replies[batch].padded(1)[0]).found:
            found[case] = _blame(finding, answers[case], cast(PrologProbe, case.probe), file, workspace)
    return [found.get(case) for case in cases]


def _traced(case: FailedCase) -> Batch:
    probe, inputs = cast(Predicate | Goal, case.probe), cast(tuple[Term, ...], case.probe.decode(case.case))
    if isinstance(probe, Predicate):
        names = [f"Input{number}" for number in range(len(inputs))]
        call = write(probe.goal([Variable(name) for name in names]))
        probe = goal(
            call, inputs=names, outputs=probe.outputs, operators=probe.operators, database=probe.database
        )
    right = tuple(map(tuple, probe.read(case.expected))) if case.expected else "unknown"
    if any(isinstance(term, Opaque) for term in subterms(right)):
        right = "unknown"
    outputs = ", ".join(probe.outputs)
    text = f"context_module(_Here), grader_tracing:explain(_Here:({probe.text}), [{outputs}], _Right, _Found)"
    tracer = replace(
        probe, text=text, inputs=("_Right", *probe.inputs), outputs=("_Found",), max_answers=1, printed=False
    )
    return Batch(tracer, (tracer.encode((right, *inputs)),))


def _blame(
    finding: Term, answers: Answers, probe: PrologProbe, file: FileResult, workspace: Workspace
) -> Blame | None:
    sources = {helper.path: (helper.name, helper.source) for helper in file.helpers}
    sources[workspace.main] = "", file.source
    match finding:
        case (str(kind), str(path), (int(), *_) as starts, term) if (
            kind in WORDS and without_work_folder(path) in sources
        ):
            if ENDINGS.get(kind, answers.ending) is not answers.ending:
                return None  # The trace has limits of its own, and went another way.
            name, source = sources[without_work_folder(path)]
            if kind == "cycle" and any(keeps_state(text) for _, text in sources.values()):
                kind = "loop"
            lines = sorted(line for line in starts if isinstance(line, int))
            kind = "answers" if len(lines) > 1 else kind
            shown = as_printed(term, probe.operators)
            shown = shown if len(shown) <= LONGEST_GOAL else f"{shown[:LONGEST_GOAL].rpartition(',')[0]}, ..."
            return Blame(
                file=name,
                line=lines[0],
                last_line=last_line_of_clause(source, lines[-1]),
                words=WORDS[kind].format(shown),
                is_endless=kind == "cycle",
            )
    return None
