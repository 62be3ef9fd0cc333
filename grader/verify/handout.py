"""Runs the handout's `?-` and `>>>` transcripts on the model solution."""

import doctest
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from markdown_it import MarkdownIt

from grader.marking.plan import Slot
from grader.prolog import String, predicate
from grader.python import custom
from grader.repair.examiner import read_solution
from grader.reports.text import plural
from grader.runners import open_runner, runner_for
from grader.runners.base import Batch
from grader.runners.text import source_text
from grader.verify.answers import Scope
from grader.verify.findings import Fault, Finding

CLAIM = "The handout's examples agree with the solution"
UNCHECKED = "no-verify"
"""In the info string of a block that is not to be run."""

QUERY = re.compile(
    r"^[ \t]*(?:\d+ )?\?-(.*?\.(?=[ \t]*(?:%|$))|.*)[^\n]*(.*?)(?=^[ \t]*(?:\d+ )?\?-|\Z)", re.M | re.S
)
PROLOG = predicate("grader_transcript", outputs=1, max_answers=1)
PYTHON = custom("run_example", uses=(), query="")
LENIENCE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Example(NamedTuple):
    line: int
    source: str
    shown: str
    parsed: doctest.Example | None = None


Block = Sequence[Example]


def handout_agrees(scope: Scope) -> Finding:
    path = scope.plan.assignment.folder / "handout.md"
    if not path.is_file():
        return Finding(CLAIM, extent="there is no handout.md", skipped=True)
    faults, count = list[Fault](), 0
    texts = list(_code_blocks(source_text(path.name, path.read_bytes())))
    for runner, read, run in (("prolog", _queries, _run_prolog), ("python", _doctests, _run_python)):
        roles = [role for role, file in scope.solutions.items() if runner_for(file.name) == runner]
        if not roles:
            continue
        blocks: list[Block] = []
        for line, text in texts:
            try:
                blocks += filter(None, [read(line, text)])
            except ValueError as error:
                faults.append(Fault(f"This transcript cannot be read: {error}", path, line))
        # Where several files are in one language, an example is about any one of them.
        outcomes = zip(*(run(scope, role, blocks) for role in roles if blocks), strict=True)
        for example, given in zip((e for block in blocks for e in block), outcomes, strict=True):
            count += 1
            if None not in given:
                shown, got = (
                    indent(text.strip() or "(nothing)", "  ") for text in (example.shown, given[0] or "")
                )
                detail = f"{example.source.strip()}\nThe handout shows:\n{shown}\nThe solution gives:\n{got}"
                faults.append(Fault("An example disagrees with the solution.", path, example.line, detail))
    return Finding(CLAIM, tuple(faults), plural(count, "example"), skipped=not count)


def _code_blocks(markdown: str) -> Iterator[tuple[int, str]]:
    for token in MarkdownIt().parse(markdown):
        if token.type in ("fence", "code_block") and token.map and UNCHECKED not in token.info:
            yield token.map[0] + 1 + (token.type == "fence"), token.content


def _queries(line: int, text: str) -> Block:
    """An answer ends at the first blank line."""
    return [
        Example(line + text.count("\n", 0, m.start()), f"?-{m[1]}", re.split(r"\n\s*\n", m[2].strip())[0])
        for m in QUERY.finditer(text)
    ]


def _doctests(line: int, text: str) -> Block:
    examples = (
        e for e in doctest.DocTestParser().get_examples(text, "it") if not e.options.get(doctest.SKIP)
    )
    return [Example(line + example.lineno, example.source, example.want, example) for example in examples]


def _run_prolog(scope: Scope, role: str, blocks: Sequence[Block]) -> Iterator[str | None]:
    """For each example, what the solution gives, if that is not what is shown. Each block starts afresh."""
    plan, slot, solution = scope.plan, Slot(role, "prolog"), read_solution(scope.plan, role)
    operators = {op for check in plan.slots for op in getattr(check.probe, "operators", ())}
    probe = replace(PROLOG, operators=tuple(operators))
    data = solution.data + b"\n" + Path(__file__).with_name("transcript.pl").read_bytes()
    batches = [
        Batch(
            probe, tuple(probe.encode([String(e.source.removeprefix("?-")), String(e.shown)]) for e in block)
        )
        for block in blocks
    ]
    with closing(open_runner(slot.runner, batches, plan.context(slot, (), scope.isolation))) as runner:
        for batch in batches:
            for reply in _padded(runner.run(solution.name, data, [batch]).replies[batch].lines, batch):
                match (answers := probe.read(reply)).found:
                    case [(String(given),)]:
                        yield given
                    case found:
                        yield None if found else str(answers.trouble)


def _run_python(scope: Scope, role: str, blocks: Sequence[Block]) -> Iterator[str | None]:
    """The same for Python. All the examples are one session, as in doctest."""
    slot, solution = Slot(role, "python"), read_solution(scope.plan, role)
    examples = [example.parsed for block in blocks for example in block if example.parsed]
    batch = Batch(PYTHON, tuple(PYTHON.encode([example.source]) for example in examples))
    context = scope.plan.context(slot, (), scope.isolation)
    limits = context.limits.model_copy(update={"cpu_seconds": context.limits.statement_seconds})
    context = replace(context, limits=limits, probes=Path(__file__).with_name("transcript.py"))
    with closing(open_runner(slot.runner, [batch], context)) as runner:
        replies = _padded(runner.run(solution.name, solution.data, [batch]).replies[batch].lines, batch)
    for example, answer in zip(examples, map(PYTHON.read, replies), strict=True):
        printed, error = answer or ("", f"{PYTHON.trouble(answer)}\n")
        flags = LENIENCE | sum(flag for flag, on in example.options.items() if on and not flag & LENIENCE)
        wanted, got = (example.exc_msg, error) if error else (example.want, printed)
        agrees = wanted is not None and doctest.OutputChecker().check_output(wanted, got, flags)
        yield None if agrees else printed + error


def _padded(replies: list[str], batch: Batch) -> list[str]:
    return replies + ["stopped it was not reached"] * (len(batch.cases) - len(replies))
