"""The commands that take a class from its download to its marks."""

from pathlib import Path
from typing import Annotated

import typer

from grader.assignment.options import parse_options
from grader.cli.app import AssignmentName, OptionSettings, app


@app.command()
def grade(
    assignment: AssignmentName,
    source: Annotated[
        Path, typer.Argument(metavar="SOURCE", help="A folder with one sub-folder for each student.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the marks and reports go.")] = Path("marks"),
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Cores to use. By default, all.")
    ] = None,
    option: OptionSettings = None,
) -> None:
    """Mark a class, and write marks.csv and the reports."""
    from grader import api
    from grader.cli.output import progress_bar, show
    from grader.reports.folder import INDEX
    from grader.reports.terminal import class_lines

    with progress_bar("Marking") as progress:
        summary = api.grade(
            assignment, source, out, jobs=jobs, options=parse_options(option), progress=progress
        )
    show(class_lines(summary, out.absolute() / INDEX))
