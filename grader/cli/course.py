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
        Path,
        typer.Argument(
            metavar="SOURCE", help="A course system's download, or a folder or file for each student."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the marks and reports go.")] = Path("marks"),
    roster: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The class, with times and extensions. By default, the last run's."
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Cores to use. By default, all.")
    ] = None,
    option: OptionSettings = None,
    hints: Annotated[
        bool, typer.Option("--hints", help="Look for small edits that would repair wrong answers.")
    ] = False,
    afresh: Annotated[bool, typer.Option("--afresh", help="Mark even what has not changed.")] = False,
) -> None:
    """Mark a class, and write marks.csv and the reports."""
    from grader import api
    from grader.cli.output import progress_bar, show
    from grader.reports.folder import INDEX
    from grader.reports.terminal import class_lines

    with progress_bar("Marking") as progress:
        summary = api.grade(
            assignment,
            source,
            out,
            roster=roster,
            jobs=jobs,
            options=parse_options(option),
            hints=hints,
            afresh=afresh,
            progress=progress,
        )
    show(class_lines(summary, out.absolute() / INDEX))
