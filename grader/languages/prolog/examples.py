"""Runs a handout's `?-` transcripts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import cast

from grader.authoring.checks import Probe
from grader.execution.workspace import Workspace
from grader.languages.language import Example
from grader.languages.prolog.answers import PrologProbe
from grader.languages.prolog.probe import predicate
from grader.languages.prolog.runner import PrologRunner
from grader.languages.prolog.terms import String
from grader.languages.runner import Batch, Context
from grader.languages.text import source_text

QUERY = re.compile(
    r"^[ \t]*(?:\d+ )?\?-(.*?\.(?=[ \t]*(?:%|$))|.*)[^\n]*(.*?)(?=^[ \t]*(?:\d+ )?\?-|\Z)", re.M | re.S
)
TRANSCRIPT = predicate("grader_transcript", outputs=1, max_answers=1)


def read_examples(line: int, text: str) -> list[Example]:
    """An answer ends at the first blank line."""
    return [
        Example(line + text.count("\n", 0, m.start()), f"?-{m[1]}", re.split(r"\n\s*\n", m[2].strip())[0])
        for m in QUERY.finditer(text)
    ]


def run_examples(
    blocks: Sequence[Sequence[Example]], solution: Workspace, probes: Iterable[Probe], context: Context
) -> Iterator[str | None]:
    """Each block starts afresh."""
    operators = {operator for probe in probes for operator in cast(PrologProbe, probe).operators}
    probe = replace(TRANSCRIPT, operators=tuple(operators))
    source = source_text(solution.name, solution.read(solution.main))
    checker = Path(__file__).with_name("transcript.pl").read_text("utf-8")
    workspace = solution.with_files({solution.main: f"{source}\n{checker}".encode()})
    batches = [
        Batch(
            probe, tuple(probe.encode([String(e.source.removeprefix("?-")), String(e.shown)]) for e in block)
        )
        for block in blocks
    ]
    with closing(PrologRunner(batches, context)) as runner:
        for batch in batches:
            for reply in runner.run(workspace, [batch]).replies[batch].padded(len(batch.cases)):
                match (answers := probe.read(reply)).found:
                    case [(String(given),)]:
                        yield given
                    case found:
                        yield None if found else str(answers.trouble)
