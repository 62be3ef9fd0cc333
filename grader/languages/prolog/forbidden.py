"""Finds where a Prolog answer calls a forbidden predicate or library. `forbidden.pl` walks the loaded program."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from grader.authoring.checks import Probe
from grader.execution.workspace import Workspace
from grader.languages.language import Ban, Use
from grader.languages.prolog.answers import Ending
from grader.languages.prolog.libraries import LIBRARY
from grader.languages.prolog.probe import predicate
from grader.languages.prolog.terms import Compound, Term, write
from grader.languages.runner import Batch, Runner
from grader.results import FileResult

USES = predicate("$grader_forbidden", outputs=1, max_answers=1)
INDICATOR = re.compile(
    r"(?:[a-z]\w*:)?(?P<name>[a-z]\w*|\(?[-+*/\\^<>=~:.?@#&$]+?\)?)(?:(?P<slashes>//?)(?P<arity>\d+))?"
)
LOADER, WALKER = ".load.pl", ".forbidden.pl"


def as_term(name: str) -> Term | None:
    """A forbidden name as the walker takes it: `library(Path)`, or `predicate(Name, Arity)` with -1 for any arity."""
    if library := LIBRARY.fullmatch(name):
        return Compound("library", (library[1],))
    if not (found := INDICATOR.fullmatch(name)):
        return None
    arity = int(found["arity"]) + (2 if found["slashes"] == "//" else 0) if found["arity"] else -1
    return Compound("predicate", (found["name"].strip("()"), arity))


def find_uses(
    bans: Sequence[Ban],
    names_called: Callable[[Probe], Collection[str]],
    file: FileResult,
    workspace: Workspace,
    runner: Runner,
) -> list[list[Use]]:
    """The work is loaded once more, beside the walker."""
    loader = f":- use_module({write(WALKER)}).\n:- consult({write(workspace.name)}).\n"
    added = {
        workspace.path(LOADER): loader.encode(),
        workspace.path(WALKER): Path(__file__).with_suffix(".pl").read_bytes(),
    }
    paths = {helper.path: helper.name for helper in file.helpers} | {workspace.main: ""}
    sources = {helper.name: helper.source for helper in file.helpers} | {"": file.source}
    cases = tuple(
        USES.encode(
            [
                tuple(sorted({name for probe in ban.probes for name in names_called(probe)})),
                tuple(Compound("-", (name, term)) for name in ban.names if (term := as_term(name))),
                tuple(paths),
            ]
        )
        for ban in bans
    )
    batch = Batch(USES, cases)
    run = runner.run(replace(workspace.with_files(added), main=workspace.path(LOADER)), [batch])
    found = []
    for ban, line in zip(bans, run.replies[batch].padded(len(cases)), strict=False):
        answers = USES.read(line)
        if answers.ending is not Ending.DONE or not answers or not isinstance(listed := answers[0][0], tuple):
            found.append([Use(ban.names[0], "", 0, 0, is_certain=False)])  # The program could not be walked.
            continue
        uses = []
        for item in listed:
            match item:
                case (str(name), str(called), str(path), int(first), str(certainty)) if path in paths:
                    number = _line_of(called, sources[paths[path]], first)
                    uses.append(Use(name, paths[path], 0, number, certainty == "certain"))
        found.append(uses)
    return found


def _line_of(name: str, source: str, first: int) -> int:
    """Prolog knows the line on which a clause starts. This is the first after its neck that holds the name."""
    clause = re.split(r"\.(?:\s|$)", re.sub("%.*", "", "\n".join(source.split("\n")[max(first - 1, 0) :])))[0]
    neck = re.search(":-|-->|=>", clause)
    at = clause.find(name, neck.end() if neck else 0)
    return first + clause.count("\n", 0, max(at, 0))
