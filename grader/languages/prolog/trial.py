"""Finds SWI-Prolog for `grader doctor`, and tries the sandbox with a program that reads outside its folder."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from grader.authoring.config import LimitSettings
from grader.errors import GraderFault, InputError
from grader.execution.sandbox.policy import confines, describe
from grader.execution.workspace import Workspace
from grader.languages.language import Diagnosis
from grader.languages.prolog.install import find_swipl
from grader.languages.prolog.probe import predicate
from grader.languages.prolog.runner import PrologRunner
from grader.languages.runner import Batch, Context


def diagnose(isolation: str) -> Iterator[Diagnosis]:
    """SWI-Prolog is installed if need be."""
    subject = "SWI-Prolog"
    try:
        swipl = find_swipl()
        yield Diagnosis(subject, True, f"{swipl.version}, {swipl.executable}")
        subject = "Sandbox"
        if confines(isolation):
            yield _try_sandbox(isolation)
    except (GraderFault, InputError) as error:
        yield Diagnosis(subject, False, str(error))


def _try_sandbox(isolation: str) -> Diagnosis:
    probe, program = predicate("attempt", outputs=1), Path(__file__).with_suffix(".pl")
    with tempfile.NamedTemporaryFile() as outside:
        Path(outside.name).chmod(0o644)
        batch = Batch(probe, (probe.encode((outside.name,)),))
        with closing(PrologRunner([batch], Context(LimitSettings(), (), isolation))) as runner:
            run = runner.run(Workspace.of(program.name, program.read_bytes()), [batch])
    if [probe.read(line).found for line in run.replies[batch].lines] != [(("refused",),)]:
        return Diagnosis(
            "Sandbox", False, f"{describe(isolation)} did not pass its trial. Do not mark a class here."
        )
    return Diagnosis(
        "Sandbox", True, f"{describe(isolation)}; a trial program ran, and could not read outside its folder"
    )
