"""Runs a handout's `>>>` transcripts, by doctest's rules."""

import doctest
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import cast

from grader.execution.workspace import Workspace
from grader.languages.language import Example
from grader.languages.python.probe import custom
from grader.languages.python.runner import PythonRunner
from grader.languages.runner import Batch, Context

TRANSCRIPT = custom("run_example", uses=(), query="")
LENIENCE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def read_examples(line: int, text: str) -> list[Example]:
    examples = (
        e for e in doctest.DocTestParser().get_examples(text, "it") if not e.options.get(doctest.SKIP)
    )
    return [Example(line + example.lineno, example.source, example.want, example) for example in examples]


def run_examples(
    blocks: Sequence[Sequence[Example]], solution: Workspace, context: Context
) -> Iterator[str | None]:
    """All the examples share their variables, as in doctest."""
    examples = [cast(doctest.Example, example.parsed) for block in blocks for example in block]
    batch = Batch(TRANSCRIPT, tuple(TRANSCRIPT.encode([example.source]) for example in examples))
    limits = context.limits.model_copy(update={"cpu_seconds": context.limits.statement_seconds})
    context = replace(context, limits=limits, probes=Path(__file__).with_name("transcript.py"))
    with closing(PythonRunner([batch], context)) as runner:
        replies = runner.run(solution, [batch]).replies[batch].padded(len(examples))
    for example, answer in zip(examples, map(TRANSCRIPT.read, replies), strict=True):
        printed, error = answer or ("", f"{TRANSCRIPT.trouble(answer)}\n")
        flags = LENIENCE | sum(flag for flag, on in example.options.items() if on and not flag & LENIENCE)
        wanted, got = (example.exc_msg, error) if error else (example.want, printed)
        agrees = wanted is not None and doctest.OutputChecker().check_output(wanted, got, flags)
        yield None if agrees else printed + error
