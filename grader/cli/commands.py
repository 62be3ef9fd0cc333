"""The commands' arguments. Each imports what it needs when it runs, so that `--help` is instant."""

from pathlib import Path
from typing import Annotated

import typer

from grader.assignment.options import parse_options
from grader.cli import Exit

app = typer.Typer(
    help="Mark students' work against an assignment, and tell them what went wrong.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

AssignmentName = Annotated[
    str,
    typer.Argument(metavar="ASSIGNMENT", help="A name from `grader list`, or a folder.", show_default=False),
]
OptionSettings = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set an option of the assignment. May repeat."),
]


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


@app.command()
def check(
    assignment: AssignmentName,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Your files, or a folder of them.")],
    option: OptionSettings = None,
) -> None:
    """Run the public checks on one person's work."""
    from grader import api
    from grader.assignment.loading import load_assignment
    from grader.cli.output import show
    from grader.reports.terminal import check_lines
    from grader.results import Outcome

    result = api.check(assignment, files, options=parse_options(option))
    show(check_lines(load_assignment(assignment, public_only=True).config, result))
    if any(check.outcome is not Outcome.PASSED for check in result.checks):
        raise typer.Exit(Exit.FOUND_FAILURE)


@app.command()
def lock(
    assignment: AssignmentName,
    samples: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Sample submissions. By default, the assignment's own.")
    ] = None,
) -> None:
    """Draw an assignment's cases, and write cases.lock.jsonl."""
    from grader import api
    from grader.assignment.lockfile import LOCK
    from grader.assignment.registry import find_assignment
    from grader.cli.output import progress_bar, show
    from grader.reports.text import plural

    with progress_bar("Locking") as progress:
        sets = api.lock(assignment, samples, progress=progress).cases
    show(f"{len(cases):6}  {name}" for name, cases in sets.items())
    show([f"Locked {plural(sum(map(len, sets.values())), 'case')} in {find_assignment(assignment) / LOCK}"])


@app.command("list")
def list_assignments() -> None:
    """List the installed assignments and their options."""
    from grader import api
    from grader.cli.output import show
    from grader.results import format_marks

    for name, config in api.assignments().items():
        files = ", ".join(" or ".join(file.names) for file in config.files.values())
        show([f"{name}: {config.title}", f"  {format_marks(config.marks)} marks. Files: {files}"])
        for option, settings in config.options.items():
            default = (
                str(settings.default).lower() if isinstance(settings.default, bool) else settings.default
            )
            show([f"  --option {option}=... (default {default}): {settings.help}"])


@app.command()
def doctor() -> None:
    """Check that this machine can mark, and say which sandbox it uses."""
    from grader.cli.output import show
    from grader.doctor import examine

    healthy = True
    for finding in examine():
        show([f"{'ok' if finding.ok else 'PROBLEM':8}{finding.subject}: {finding.text}"])
        healthy &= finding.ok
    if not healthy:
        raise typer.Exit(Exit.WRONG_INPUT)
