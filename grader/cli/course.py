"""The commands that take a class from its download to its marks."""

import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from grader.authoring.options import parse_options
from grader.cli.app import AssignmentName, OptionSettings, app
from grader.errors import InputError
from grader.export import System

Marks = Annotated[
    Path, typer.Argument(metavar="DIR", help="The folder that `grade` wrote.", show_default=False)
]
SHOWN_PAIRS = 15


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
        bool | None, typer.Option("--hints", help="Look for small edits that would repair wrong answers.")
    ] = None,
    assign: Annotated[
        list[str] | None,
        typer.Option(metavar="WORK=STUDENT", help="Whose a submission is. Put commas between a team's ids."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HEADING=MEANING",
            help="What a column of the roster holds: submitted, due, extension_days, overrides or ignore.",
        ),
    ] = None,
    reset: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Forget an earlier run's option, or its deadline, roster, hints, assign, column or all.",
        ),
    ] = None,
    afresh: Annotated[bool, typer.Option("--afresh", help="Mark even what has not changed.")] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Mark on the workers of this Dask scheduler.")
    ] = None,
) -> None:
    """Mark a class, and write marks.csv and the reports. Later runs keep its settings."""
    from grader import api
    from grader.cli.output import progress_bar, show
    from grader.gradebook.folder import INDEX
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
            assign=_pairs("--assign", "WORK=STUDENT", assign),
            columns=_pairs("--column", "HEADING=MEANING", column),
            reset=reset or (),
            afresh=afresh,
            scheduler=scheduler,
            progress=progress,
        )
    show(class_lines(summary, out.absolute() / INDEX))


def _pairs(flag: str, form: str, given: list[str] | None) -> dict[str, str]:
    for text in given or ():
        if "=" not in text:
            raise InputError(f"{flag} {text} has no '='. Write it as {flag} {form}.")
    return {name.strip(): value.strip() for name, _, value in (text.rpartition("=") for text in given or ())}


@app.command()
def drop(
    folder: Marks,
    students: Annotated[list[str], typer.Argument(metavar="STUDENT...", help="Ids, as in marks.csv.")],
    undo: Annotated[bool, typer.Option("--undo", help="Take them back into the class.")] = False,
) -> None:
    """Drop students from the class. Their work and marks are kept."""
    from grader import api
    from grader.cli.output import show
    from grader.reports.text import plural

    api.drop(folder, students, undo=undo)
    count = plural(len(set(students)), "student")
    show([f"Took {count} back into the class." if undo else f"Dropped {count}. --undo takes them back."])


@app.command()
def review(
    folder: Marks,
    port: Annotated[
        int,
        typer.Option(min=0, max=65535, metavar="N", help="By default, the last one used, or any free one."),
    ] = 0,
    new_address: Annotated[
        bool, typer.Option("--new-address", help="Shut out those who have the last one.")
    ] = False,
) -> None:
    """Serve the marking page, for the marks that are pending."""
    from grader import api
    from grader.cli.output import show

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with api.review(folder, port=port, new_address=new_address) as page, suppress(KeyboardInterrupt):
        show(
            [f"Open {page.address}", "Anyone on this machine who has that address can mark. Ctrl-C stops it."]
        )
        page.wait()


@app.command()
def export(
    folder: Marks,
    to: Annotated[System, typer.Option(help="The course system.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    template: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own sheet, to be filled in.")
    ] = None,
    allow_pending: Annotated[bool, typer.Option("--allow-pending", help="Export the marks so far.")] = False,
    column: Annotated[
        str | None,
        typer.Option(metavar="TITLE", help="The sheet's column, unless it has the assignment's title."),
    ] = None,
    scale: Annotated[
        bool, typer.Option("--scale", help="Convert the marks to what the sheet is out of.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace marks and comments that people entered in the sheet.")
    ] = False,
    release_hidden: Annotated[
        bool, typer.Option("--release-hidden", help="Show hidden cases, though work can still be handed in.")
    ] = False,
) -> None:
    """Write the marks for a course system, and pack the reports for return."""
    from grader import api
    from grader.cli.output import show
    from grader.reports.text import one_line, plural

    done = api.export(
        folder,
        to,
        out,
        template=template,
        allow_pending=allow_pending,
        column=column,
        scale=scale,
        overwrite=overwrite,
        release_hidden=release_hidden,
    )
    column = f", under '{done.column}'" if done.column else ""
    lines = [f"Wrote the marks of {plural(done.students, 'student')} to {out}{column}"]
    if done.feedback:
        lines.append(f"Packed their reports in {done.feedback}")
    show(map(one_line, [*lines, *done.changes, *done.warnings]))


@app.command()
def similar(
    folder: Marks, top: Annotated[int, typer.Option(min=1, metavar="N", help="How many pairs to list.")] = 50
) -> None:
    """Rank the pairs of submissions that are most alike, for a person to read. It changes no mark."""
    from grader import api
    from grader.cli.output import show
    from grader.reports.text import one_line
    from grader.similarity import PAGE

    pairs = api.similar(folder, top=top)
    rows = (f"{pair.score:5.0f}  {pair.one} and {pair.other} ({pair.file})" for pair in pairs[:SHOWN_PAIRS])
    heading = (
        "Score  The pairs that are most alike" if pairs else "No two submissions share anything uncommon."
    )
    show(
        [
            heading,
            *map(one_line, rows),
            "A score, out of 100, is how much of what is uncommon in two works is in both.",
            f"Likeness is not proof. Read them side by side in {folder.absolute() / PAGE}",
        ]
    )
