"""Runs the handout's transcripts on the model solution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import indent

from markdown_it import MarkdownIt

from grader.languages import languages
from grader.languages.language import Example, ProgrammingLanguage
from grader.languages.text import source_text
from grader.reports.text import plural
from grader.tools.verify.answers import Scope
from grader.tools.verify.findings import Fault, Finding

CLAIM = "The handout's examples agree with the solution"
UNCHECKED = "no-verify"
"""In the info string of a block that is not to be run."""


def handout_agrees(scope: Scope) -> Finding:
    path = scope.plan.assignment.folder / "handout.md"
    if not path.is_file():
        return Finding(CLAIM, extent="there is no handout.md", skipped=True)
    faults, count = list[Fault](), 0
    texts = list(_code_blocks(source_text(path.name, path.read_bytes())))
    for language in languages().values():
        slots = [slot for slot in scope.solution_slots if slot.language == language.name]
        if not (slots and isinstance(language, ProgrammingLanguage)):
            continue
        blocks: list[Sequence[Example]] = []
        for line, text in texts:
            try:
                blocks += filter(None, [language.read_examples(line, text)])
            except ValueError as error:
                faults.append(Fault(f"This transcript cannot be read: {error}", path, line))
        plan, probes = scope.plan, [c.probe for c in scope.plan.slots if c.probe.language == language.name]
        every = replace(scope, roles=plan.assignment.config.files).solution_slots
        others = [slot for slot in every if slot.language == language.name and slot not in slots]
        runs = (
            language.run_examples(
                blocks, plan.solution(slot), probes, plan.context(slot, (), scope.isolation)
            )
            for slot in ([*slots, *others] if blocks else ())
        )
        # Where several files are in one language, an example is about any one of them, even one left out by --only.
        outcomes = zip(*runs, strict=True)
        for example, given in zip((e for block in blocks for e in block), outcomes, strict=True):
            count += None in given[: len(slots)] or None not in given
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
