"""`grader verify`."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from grader.cli import Exit
from grader.cli.app import app
from grader.errors import InputError


@app.command()
def verify(
    assignments: Annotated[
        list[str], typer.Argument(metavar="ASSIGNMENT...", help="Names from `grader list`, or folders.")
    ],
    samples: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Sample submissions. By default, the assignment's own.")
    ] = None,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Also list small faults in the solution that lose no mark.")
    ] = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the findings as JUnit XML.")
    ] = None,
    only: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Verify just this one of the files that students hand in."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Cores to use. By default, all.")
    ] = None,
) -> None:
    """Validate assignments: their solutions, starters, handouts, locks and samples."""
    from rich.text import Text

    from grader.api.verifying import verify
    from grader.authoring.registry import find_assignment
    from grader.cli.output import progress_bar, show
    from grader.reports.text import one_line
    from grader.tools.verify import output
    from grader.tools.verify.findings import Finding

    bar, reports = ExitStack(), []

    def progress(done: int, total: int) -> None:
        if not done:
            reports.append(bar.enter_context(progress_bar("Mutants")))
        reports[-1](done, total)

    def found(finding: Finding) -> None:
        bar.close()
        show(output.finding_lines(finding))
        if finding.faults and os.environ.get("GITHUB_ACTIONS") == "true":
            show(output.annotations(finding))

    folders, verifications = [*map(find_assignment, assignments)], []
    if samples and len(folders) > 1:
        raise InputError(
            "--samples is one assignment's class. Verify that assignment alone, or leave it out."
        )
    if junit:
        _write(junit, b"")  # It fails before the long wait, and no earlier run's report is left standing.
    for folder in folders:
        show([Text(one_line(folder.name), "bold")])
        with bar:
            verifications.append(
                verify(folder, samples, mutants=mutants, only=only, jobs=jobs, progress=progress, found=found)
            )
    show([output.summary_line(verifications)])
    if junit:
        _write(junit, output.junit(verifications))
    if not all(verification.sound for verification in verifications):
        raise typer.Exit(Exit.FOUND_FAILURE)


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another --junit.") from None
